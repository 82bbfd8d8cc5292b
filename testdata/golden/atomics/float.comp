#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) buffer Sums { float single; double wide; };
shared float partial;

void main() {
    atomicAdd(partial, 0.5);
    atomicAdd(wide, 1.5lf, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    atomicExchange(single, atomicLoad(partial, gl_ScopeWorkgroup, 0, 0));
    atomicStore(wide, 2.5lf, gl_ScopeDevice, 0, 0);
}
