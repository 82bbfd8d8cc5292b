#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
// Four invocations, which are taken to be the first four of one subgroup.
layout(local_size_x = 4) in;
layout(binding = 0) buffer Output { int rows[8][4]; };
layout(binding = 1) readonly buffer Input { int inputs[]; };
// INPUT: 3 -1 4 2

void main() {
    uint lane = gl_SubgroupInvocationID;
    int value = inputs[lane];
    rows[0][lane] = subgroupAdd(value);                     // OUTPUT: 8 8 8 8
    rows[1][lane] = subgroupInclusiveMul(value);            // OUTPUT: 3 -3 -12 -24
    rows[2][lane] = subgroupExclusiveAdd(value);            // OUTPUT: 0 3 2 6
    rows[3][lane] = subgroupInclusiveMin(value);            // OUTPUT: 3 -1 -1 -1
    rows[4][lane] = int(subgroupInclusiveMin(uint(value))); // OUTPUT: 3 3 3 2
    rows[5][lane] = int(subgroupMax(float(value)));         // OUTPUT: 4 4 4 4
    rows[6][lane] = subgroupClusteredAdd(value, 2);         // OUTPUT: 2 2 6 6

    // Only the invocations that take a branch take part.
    if (value > 2) rows[7][lane] = subgroupAdd(value);      // OUTPUT: 7 0 7 0
}
