// FLAGS: --target-env=opengl
#version 450
#extension GL_KHR_memory_scope_semantics : require
void main() { controlBarrier(gl_ScopeSubgroup, gl_ScopeDevice, 0, 0); } //~ ERROR E0303 control barrier 1.3
