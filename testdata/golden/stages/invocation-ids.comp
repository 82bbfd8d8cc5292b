#version 310 es
layout(local_size_x = 8, local_size_y = 4, local_size_z = 2) in;
layout(binding = 0) writeonly buffer Ids { uvec3 ids[]; };

void main() {
    ids[gl_LocalInvocationIndex] = gl_GlobalInvocationID + gl_LocalInvocationID + gl_WorkGroupID * gl_NumWorkGroups;
}
