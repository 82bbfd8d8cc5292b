// FLAGS: --target-env=vulkan1.1
#version 450
layout(binding = 0) buffer Data { uint value; };

void main() {
    value = gl_SubgroupEqMask.x; //~ ERROR E0300 GL_KHR_shader_subgroup_ballot
    value = gl_SMCountNV; //~ ERROR E0300 GL_NV_shader_sm_builtins
}
