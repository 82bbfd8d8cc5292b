// Corners of the hit triangle, the cull mask, and flags that skip primitives or simplify micromaps.
// FLAGS: --target-env=vulkan1.3
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_tracing_position_fetch : require
#extension GL_EXT_ray_cull_mask : require
#extension GL_EXT_ray_flags_primitive_culling : require
#extension GL_EXT_opacity_micromap : require
layout(primitive_culling);
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadEXT float shadow;

void main() {
    const uint flags = gl_RayFlagsSkipAABBEXT | gl_RayFlagsForceOpacityMicromap2StateEXT;
    traceRayEXT(scene, flags, gl_CullMaskEXT, 0, 1, 2, gl_HitTriangleVertexPositionsEXT[2], 0.5, vec3(0, 1, 0), 9.0, 0);
}
