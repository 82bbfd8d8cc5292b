// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Folded { float16_t tenth, largest; int16_t negative; uint8_t wrapped; int64_t shifted; uint64_t all_ones; };

void main() {
    tenth = 0.1hf;
    largest = 65504.0hf;
    negative = -2s * 3s;
    wrapped = uint8_t(250) + uint8_t(10);
    shifted = -1l << 40;
    all_ones = ~0ul;
}
