#version 450
#extension GL_KHR_shader_subgroup_vote : require
layout(binding = 0) buffer Data { bool flag; };

void main() {
    flag = subgroupAny(flag); //~ ERROR E0303
}
