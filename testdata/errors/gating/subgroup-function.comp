// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(binding = 0) buffer Data { uint value; };

void main() {
    subgroupBarrier();
    value = subgroupAdd(value); //~ ERROR E0300 GL_KHR_shader_subgroup_arithmetic
    value = subgroupShuffle(value, 1); //~ ERROR E0300 GL_KHR_shader_subgroup_shuffle
}
