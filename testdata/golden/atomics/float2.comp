// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_atomic_float2 : require
layout(binding = 0) buffer Bounds { float16_t narrow; float single; double wide; };

void main() {
    atomicAdd(narrow, 0.5hf);
    atomicMin(narrow, 1.5hf);
    atomicMax(single, 2.5);
    atomicMin(wide, 3.5lf, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
}
