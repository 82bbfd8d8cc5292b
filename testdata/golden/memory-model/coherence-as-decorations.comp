#version 450
layout(binding = 0) coherent buffer Whole { uint a; uint b; };
layout(binding = 1) restrict buffer Members { coherent uint c; volatile uint d; readonly uint e; writeonly uint f; };
layout(binding = 2, r32ui) uniform coherent uimage2D coherent_image;
layout(binding = 3, r32ui) uniform volatile uimage2D volatile_image;

void main() {
    f = a + b + c + d + e;
    imageStore(coherent_image, ivec2(gl_WorkGroupID), imageLoad(volatile_image, ivec2(gl_WorkGroupID)));
}
