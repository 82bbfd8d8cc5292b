// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_clustered : require
const uint ROW = 4;
layout(binding = 0) buffer Lanes { vec2 f; int i; uint u; bool b; };

void main() {
    f = subgroupClusteredAdd(f, ROW) + subgroupClusteredMin(f, 2 * ROW);
    i = subgroupClusteredMul(i, 2) + subgroupClusteredMax(i, 1);
    u = subgroupClusteredMax(u, 16) + subgroupClusteredXor(u, 2) + subgroupClusteredAnd(u, 2);
    b = subgroupClusteredOr(b, ROW);
}
