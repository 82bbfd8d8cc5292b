#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { int peak; };
void main() {
    atomicMax(peak, 3, 0, gl_StorageSemanticsNone, gl_SemanticsRelaxed); //~ ERROR E0511 `gl_Scope...`
}
