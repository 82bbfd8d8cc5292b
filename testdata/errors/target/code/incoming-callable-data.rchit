// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_spirv_intrinsics : require
spirv_storage_class(5329) float argument;
void main() { argument = 1.0; } //~ ERROR E0302 incoming callable
