#version 450
layout(local_size_x = 64, local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const uint HALO = 2;
shared float tile[gl_WorkGroupSize.x + 2 * HALO];
shared float edge[HALO];
layout(binding = 0) buffer Signal { float samples[]; };

void main() {
    tile[gl_LocalInvocationID.x + HALO] = samples[gl_GlobalInvocationID.x];
    edge[gl_LocalInvocationID.y] = samples[0];
    barrier();
    samples[gl_GlobalInvocationID.x] = tile[gl_LocalInvocationID.x] - edge[0];
}
