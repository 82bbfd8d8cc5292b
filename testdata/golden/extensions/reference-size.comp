#version 450
// FLAGS: --target-env=vulkan1.2
// Taking a block's size accesses nothing, so it needs no storage capability.
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(buffer_reference, buffer_reference_align = 2) buffer Samples { int16_t values[5]; };
layout(binding = 0) buffer Out { uint64_t size; };
void main() { size = uint64_t(Samples(uint64_t(0)) + 1); }
