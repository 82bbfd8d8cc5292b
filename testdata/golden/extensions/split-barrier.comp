// A barrier in two halves, with work in between.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_split_barrier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint total; };
shared uint parts[8];

void main() {
    parts[gl_LocalInvocationIndex] = total;
    controlBarrierArrive();
    uint next = (gl_LocalInvocationIndex + 1) % 8;
    controlBarrierWait(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire);
    total = parts[next];
}
