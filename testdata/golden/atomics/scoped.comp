// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) buffer Lock { uint owner; int waiting; };
shared uint turn;

void main() {
    atomicAdd(waiting, 1, gl_ScopeDevice, 0, gl_SemanticsRelaxed);
    atomicMax(turn, 2u, gl_ScopeSubgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    atomicCompSwap(owner, 0u, 3u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer | gl_StorageSemanticsShared,
                   gl_SemanticsAcquireRelease, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
    atomicExchange(owner, 0u, gl_ScopeWorkgroup, gl_StorageSemanticsImage, gl_SemanticsRelease);
}
