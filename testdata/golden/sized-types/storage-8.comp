// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) uniform Zero { int8_t zero_point; u8vec3 channels; };
layout(binding = 1) buffer Bytes { uint8_t bytes[]; };
layout(push_constant) uniform Push { uint8_t stride; };

void main() { bytes[uint(stride)] = uint8_t(uint(bytes[0]) + uint(int(zero_point))); }
