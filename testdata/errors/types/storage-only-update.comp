// FLAGS: -Wall --target-env=vulkan1.2
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { uint16_t total; uint16_t step; };
void main() { total += step; } //~ WARNING W0904 `uint16_t`
