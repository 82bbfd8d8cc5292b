#version 450
layout(binding = 0, r32ui) uniform uimage2D heads;
layout(binding = 1, r32i) uniform iimage2DMS depths;
layout(binding = 2, r32f) uniform image3D density;

void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    imageAtomicAdd(heads, at.xy, 1u);
    imageAtomicMax(heads, at.xy, 2u);
    imageAtomicCompSwap(heads, at.xy, 3u, 4u);
    imageAtomicMin(depths, at.xy, 2, -5);
    imageAtomicXor(depths, at.xy, 1, 6);
    imageAtomicExchange(density, at, 0.5);
}
