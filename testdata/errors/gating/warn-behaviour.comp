// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_basic : warn

void main() {
    subgroupBarrier(); //~ WARNING 0304 GL_KHR_shader_subgroup_basic
}
