#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_quad : require
// Four invocations, which are taken to be the first four of one subgroup.
layout(local_size_x = 4) in;
layout(binding = 0) buffer Output { uint rows[9][4]; };

void main() {
    uint lane = gl_SubgroupInvocationID, value = 10 + lane;
    uvec4 ballot = subgroupBallot(lane != 1);
    rows[0][lane] = ballot.x & gl_SubgroupLeMask.x;             // OUTPUT: 1 1 5 13
    rows[1][lane] = subgroupBallotExclusiveBitCount(ballot);    // OUTPUT: 0 1 1 2
    rows[2][lane] = uint(subgroupElect());                      // OUTPUT: 1 0 0 0
    rows[3][lane] = uint(subgroupAny(lane == 1)) + 2 * uint(subgroupAll(lane == 1)); // OUTPUT: 1 1 1 1
    rows[4][lane] = subgroupBroadcast(value, 2);                // OUTPUT: 12 12 12 12
    rows[5][lane] = subgroupShuffle(value, (lane + 1) % 4);     // OUTPUT: 11 12 13 10
    rows[6][lane] = subgroupShuffleXor(value, 3);               // OUTPUT: 13 12 11 10
    rows[7][lane] = subgroupQuadSwapHorizontal(value);          // OUTPUT: 11 10 13 12
    rows[8][lane] = subgroupQuadSwapVertical(value);            // OUTPUT: 12 13 10 11
}
