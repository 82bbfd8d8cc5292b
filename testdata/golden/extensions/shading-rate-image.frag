#version 450
#extension GL_NV_shading_rate_image : require
layout(location = 0) out ivec3 rate;
void main() { rate = ivec3(gl_FragmentSizeNV, gl_InvocationsPerPixelNV); }
