#version 450
// FLAGS: --target-env=vulkan1.2
#extension GL_EXT_bfloat16 : require
layout(binding = 0) buffer Data { vec2 sums; bfloat16_t term; };

void main() {
    sums.x += term;
    sums.y *= term;
}
