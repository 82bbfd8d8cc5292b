// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(vertices = 3) out;
void main() { memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease); }
//~^ ERROR E0302 `gl_ScopeWorkgroup`
