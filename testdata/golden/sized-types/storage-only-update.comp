#version 450
// FLAGS: --target-env=vulkan1.2
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float16_t sum; float16_t term; };
void main() { sum += term; }
