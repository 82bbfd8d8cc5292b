// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_spirv_intrinsics : require
spirv_storage_class(5339) float barycentric;
layout(location = 0) rayPayloadInEXT float weight;
void main() { weight = barycentric; } //~ ERROR E0302 attribute miss
