// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) buffer Lanes { uvec4 masks; vec2 value; uint counts[5]; bool bits[2]; };

void main() {
    uvec4 alive = subgroupBallot(value.x > 0.0);
    masks = gl_SubgroupEqMask ^ gl_SubgroupGeMask ^ gl_SubgroupGtMask ^ gl_SubgroupLeMask ^ gl_SubgroupLtMask;
    value = subgroupBroadcast(value, 3) + subgroupBroadcastFirst(value);
    counts[0] = subgroupBallotBitCount(alive);
    counts[1] = subgroupBallotInclusiveBitCount(alive);
    counts[2] = subgroupBallotExclusiveBitCount(alive);
    counts[3] = subgroupBallotFindLSB(alive);
    counts[4] = subgroupBallotFindMSB(alive);
    bits[0] = subgroupInverseBallot(alive);
    bits[1] = subgroupBallotBitExtract(alive, 5);
}
