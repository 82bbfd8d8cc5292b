#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint flag; };

void main() {
    atomicLoad(flag, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    //~^ ERROR E0511
    atomicStore(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
    //~^ ERROR E0511
    atomicAdd(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire | gl_SemanticsRelease);
    //~^ ERROR E0511
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsAcquireRelease);
    //~^ ERROR E0511
}
