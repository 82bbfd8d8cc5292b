// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_spirv_intrinsics : require
spirv_storage_class(4) float sum;
void main() { sum = 1.0; } //~ ERROR E0302 `shared`
