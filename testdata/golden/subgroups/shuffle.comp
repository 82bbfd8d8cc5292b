// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(binding = 0) buffer Lanes { vec4 value; uint source; bool flag; };

void main() {
    value = subgroupShuffle(value, source) + subgroupShuffleXor(value, 16);
    flag = subgroupShuffle(flag, 1);
}
