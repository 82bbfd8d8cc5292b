#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) coherent buffer Queue { uint head; uint tail; };

void main() {
    uint last = atomicLoad(tail, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
    atomicStore(head, last, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
