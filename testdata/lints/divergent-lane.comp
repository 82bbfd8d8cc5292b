#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint values[]; };
void main() {
    uint own = gl_LocalInvocationIndex;
    values[own] = subgroupBroadcast(own, values[own]); // Use `subgroupShuffle`.
}
