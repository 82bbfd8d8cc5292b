#version 450
// FLAGS: --target-env=vulkan1.2
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { int first; int16_t samples[]; };
int16_t sampleAt(int index) { return samples[index]; }
void main() { first = int(sampleAt(first)); }
