// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer Data { int64_t value; };

void main() {
    value = subgroupAdd(value); //~ ERROR E0300 GL_EXT_shader_subgroup_extended_types_int64
}
