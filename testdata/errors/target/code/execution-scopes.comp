// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
void main() {
    controlBarrier(gl_ScopeDevice, gl_ScopeWorkgroup, 0, 0); //~ ERROR E0303 execution scope
    controlBarrier(gl_ScopeInvocation, gl_ScopeWorkgroup, 0, 0); //~ ERROR E0303 execution scope
    controlBarrier(gl_ScopeSubgroup, gl_ScopeWorkgroup, 0, 0);
}
