#version 460
// FLAGS: --target-env=vulkan1.3
#extension GL_EXT_ray_tracing : require
#extension GL_NV_displacement_micromap : require
layout(location = 0) rayPayloadInEXT vec3 corner;
void main() {
    if (gl_HitKindEXT == gl_HitKindFrontFacingMicroTriangleNV) corner = gl_HitMicroTriangleVertexPositionsNV[1];
}
