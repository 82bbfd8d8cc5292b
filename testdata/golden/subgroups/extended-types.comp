// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
layout(binding = 0) buffer Lanes { i8vec4 bytes; uint16_t word; int64_t wide; f16vec2 halves; };

void main() {
    bytes = subgroupMin(bytes);
    word = subgroupInclusiveMax(word);
    wide = subgroupShuffleXor(wide, 1);
    halves = subgroupAdd(halves);
}
