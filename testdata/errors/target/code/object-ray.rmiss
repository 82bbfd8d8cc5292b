// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_NV_ray_tracing : require
layout(location = 0) rayPayloadInNV vec3 origin;
void main() { origin = gl_ObjectRayOriginNV; } //~ ERROR E0302 object space
