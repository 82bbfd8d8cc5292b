#version 450
layout(binding = 0) buffer Counters { int balance; uint mask; uvec2 pair; uint bins[]; };
shared uint arrivals;

void main() {
    atomicAdd(balance, -1);
    atomicMin(balance, 2);
    atomicMax(balance, 3);
    atomicMin(mask, 4u);
    atomicMax(mask, 5u);
    atomicAnd(mask, 6u);
    atomicOr(pair.y, 7u);
    atomicXor(bins[gl_GlobalInvocationID.x], 8u);
    atomicExchange(arrivals, 9u);
    bins[0] = atomicCompSwap(arrivals, 10u, 11u);
}
