#version 450
// FLAGS: --target-env=vulkan1.2
// Only code that can run decides the memory model.
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) coherent buffer Data { uint flag; uint value; };
void publish() {
    atomicStore(flag, 1u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer,
                gl_SemanticsRelease | gl_SemanticsMakeAvailable);
}
void main() { value = atomicAdd(flag, 2u); }
