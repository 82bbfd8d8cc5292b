// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_clustered : require
layout(binding = 0) buffer Data { uint value; };

void main() {
    uint local = 0u;
    atomicAdd(local, 1u); //~ ERROR E0510
    value = subgroupClusteredAdd(value, 3); //~ ERROR E0510
}
