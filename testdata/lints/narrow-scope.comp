#version 450
layout(local_size_x = 32) in;
layout(binding = 0) coherent buffer Data { uint first[32], second[32]; };
void main() {
    uint own = gl_LocalInvocationIndex;
    first[own] = own;
    barrier(); // This covers only `shared` memory. Put `memoryBarrierBuffer();` before it.
    second[own] = first[31 - own];
}
