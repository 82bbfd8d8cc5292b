#version 450
layout(local_size_x = 32) in;

void main() {
    barrier();
    memoryBarrier();
    memoryBarrierBuffer();
    memoryBarrierImage();
    memoryBarrierShared();
    groupMemoryBarrier();
}
