// FLAGS: --target-env=opengl
#version 460
layout(binding = 0, offset = 4) uniform atomic_uint drawn;
layout(binding = 0) uniform atomic_uint budget;
layout(location = 0) out uvec4 counts;

void main() {
    counts = uvec4(atomicCounterIncrement(drawn), atomicCounterDecrement(budget), atomicCounter(drawn),
                   atomicCounterAdd(budget, 3u));
    memoryBarrierAtomicCounter();
}
