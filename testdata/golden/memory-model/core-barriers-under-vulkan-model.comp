// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(local_size_x = 32) in;
layout(binding = 0) buffer Counter { uint count; };

void main() {
    barrier();
    memoryBarrier();
    memoryBarrierBuffer();
    memoryBarrierImage();
    memoryBarrierShared();
    groupMemoryBarrier();
    atomicAdd(count, 1u);
}
