#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint flag; };
void main() {
    atomicStore(flag, 1u, gl_ScopeQueueFamily, 0, gl_SemanticsRelaxed); //~ ERROR E0303 Vulkan memory 1.3
}
