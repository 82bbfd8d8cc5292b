#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model

void main() {
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire | gl_SemanticsMakeAvailable);
    //~^ ERROR E0511
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeVisible);
    //~^ ERROR E0511
}
