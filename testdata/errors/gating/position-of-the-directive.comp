// FLAGS: --target-env=vulkan1.1
#version 450
void before() { subgroupBarrier(); } //~ ERROR E0300 GL_KHR_shader_subgroup_basic
#extension GL_KHR_shader_subgroup_basic : enable
void during() { subgroupBarrier(); }
#extension GL_KHR_shader_subgroup_basic : disable
void main() { subgroupBarrier(); } //~ ERROR E0300 GL_KHR_shader_subgroup_basic
