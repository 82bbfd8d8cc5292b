[[vk::binding(0)]] RWStructuredBuffer<Atomic<int>> words;
struct Totals { Atomic<float> real; Atomic<uint64_t> wide; };
[[vk::binding(2)]] RWStructuredBuffer<Totals> totals;
groupshared Atomic<uint> local;

[numthreads(32, 1, 1)]
void main(int lane : SV_GroupIndex) {
    if (lane == 0) local.store(0);
    GroupMemoryBarrierWithGroupSync();

    words[0].add(lane);                                         // OUTPUT: 496
    words[1].sub(2, MemoryOrder.AcquireRelease);                // OUTPUT: -64
    words[2].min(lane - 16);                                    // OUTPUT: -16
    words[3] |= 1 << lane;                                      // OUTPUT: -1
    words[4] += words[5].increment();                           // OUTPUT: 496 32
    if (words[6].compareExchange(0, 9) == 0) words[7]++;        // OUTPUT: 9 1
    local.max(uint(lane - 16));
    totals[0].real.add(0.25);
    totals[0].wide.add(0x80000000ull);
    AllMemoryBarrierWithGroupSync();
    if (lane != 0) return;

    words[8] = int(local.exchange(12));                         // OUTPUT: -1
    words[9] = int(local.and(10));                              // OUTPUT: 12
    words[10] = int(local.xor(3));                              // OUTPUT: 8
    words[11] = int(local.decrement());                         // OUTPUT: 11
    words[12] = int(local.load(MemoryOrder.Acquire));           // OUTPUT: 10
    words[13] = int(totals[0].real.load());                     // OUTPUT: 8
    words[14] = int(totals[0].wide.load() >> 32);               // OUTPUT: 16
}
