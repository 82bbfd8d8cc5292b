#version 460
// FLAGS: --target-env=vulkan1.2
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Partial { float difference; };
layout(binding = 0) buffer Data { Partial spare; float a, b, total; };
void main() {
    Partial partial = spare;
    partial.difference = a - b;
    precise float sum = partial.difference + a;
    total = sum;
}
