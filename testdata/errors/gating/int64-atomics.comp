// The extension for scopes brings only the 64-bit atomics that take a scope.
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_ARB_gpu_shader_int64 : require
layout(binding = 0) buffer Data { int64_t latest; };

void main() {
    atomicMax(latest, 5l, gl_ScopeDevice, 0, 0);
    atomicMax(latest, 5l); //~ ERROR E0300 GL_EXT_shader_atomic_int64
}
