// A buffer too large for 32-bit indices.
// FLAGS: --target-env=vulkan1.3
#version 450
#pragma shader_64bit_indexing
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer Data { uint values[]; };

void main() { values[values.length64() - 1] = values[0x100000000ul]; }
