// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_NV_shader_subgroup_partitioned : require
layout(binding = 0) buffer Lanes { uint key; float weight; int rank; };

void main() {
    uvec4 peers = subgroupPartitionNV(key);
    weight = subgroupPartitionedAddNV(weight, peers);
    rank = subgroupPartitionedInclusiveMinNV(rank, peers);
    key = subgroupPartitionedExclusiveOrNV(key, peers);
}
