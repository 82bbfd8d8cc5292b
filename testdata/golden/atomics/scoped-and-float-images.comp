// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#pragma use_vulkan_memory_model
layout(binding = 0, r32ui) uniform uimage2D locks;
layout(binding = 1, r32f) uniform image2D light;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID);
    uint owner = imageAtomicLoad(locks, at, gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsAcquire);
    imageAtomicAdd(light, at, 0.25);
    imageAtomicMax(light, at, 1.0, gl_ScopeWorkgroup, 0, 0);
    imageAtomicStore(locks, at, owner + 1, gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsRelease);
}
