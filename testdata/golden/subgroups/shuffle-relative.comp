// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_shuffle_relative : require
layout(binding = 0) buffer Signal { int samples[]; };

void main() {
    int own = samples[gl_SubgroupInvocationID];
    samples[gl_SubgroupInvocationID] = subgroupShuffleUp(own, 1) - subgroupShuffleDown(own, 2);
}
