// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer Lanes { vec3 f; ivec2 i; uint u; double d; bool b; };

void main() {
    f = subgroupAdd(f) + subgroupInclusiveMul(f) + subgroupExclusiveMin(f) + subgroupMax(f);
    i = subgroupExclusiveAdd(i) + subgroupMul(i) + subgroupInclusiveMin(i) + subgroupMax(i) + subgroupAnd(i);
    u = subgroupInclusiveAdd(u) + subgroupMin(u) + subgroupExclusiveMax(u) + subgroupInclusiveOr(u) + subgroupXor(u);
    d = subgroupAdd(d);
    b = subgroupAnd(b) ^^ subgroupInclusiveOr(b) ^^ subgroupExclusiveXor(b);
}
