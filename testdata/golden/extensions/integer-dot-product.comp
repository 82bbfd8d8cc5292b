// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_EXT_integer_dot_product : require
layout(binding = 0) buffer Quantized { int a, b; uint c; ivec4 lanes; int sum; };

void main() {
    sum = dotPacked4x8EXT(a, b) + dotPacked4x8EXT(a, c) + dotEXT(lanes, lanes);
    c = dotPacked4x8AccSatEXT(c, c, 1u);
}
