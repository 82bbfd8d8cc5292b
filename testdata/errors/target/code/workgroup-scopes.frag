// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
void main() {
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeDevice, 0, 0); //~ ERROR E0302 waiting workgroup
    memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
    //~^ ERROR E0302 `gl_ScopeWorkgroup`
}
