#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
// The last invocation to arrive must see what all the others wrote before they arrived.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Output { uint total; uint readers; };
layout(binding = 2) buffer Scratch { uint arrived; workgroupcoherent uint messages[32]; };

void main() {
    messages[gl_LocalInvocationIndex] = gl_LocalInvocationIndex + 1;
    if (atomicAdd(arrived, 1u, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease) == 31) {
        for (int i = 0; i < 32; ++i) total += messages[i];          // OUTPUT: 528
        readers += 1;                                               // OUTPUT: 1
    }
}
