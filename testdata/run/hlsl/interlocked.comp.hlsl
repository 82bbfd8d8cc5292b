RWStructuredBuffer<int> words : register(u0);
RWByteAddressBuffer scratch : register(u2);
groupshared uint largest;
groupshared int least;

[numthreads(32, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    if (lane == 0) { largest = 0; least = 0; }
    GroupMemoryBarrierWithGroupSync();

    InterlockedAdd(words[0], lane);                     // OUTPUT: 496
    InterlockedOr(words[1], 1 << lane);                 // OUTPUT: -1
    InterlockedXor(words[2], lane + 1);                 // OUTPUT: 32
    InterlockedMax(words[3], int(lane) - 16);           // OUTPUT: 15
    InterlockedMax(largest, lane - 16);
    InterlockedMin(least, int(lane) - 16);
    uint ticket;
    scratch.InterlockedAdd(8, 1, ticket);
    InterlockedAdd(words[4], ticket);                   // OUTPUT: 496
    int seen;
    InterlockedCompareExchange(words[5], 0, 9, seen);   // OUTPUT: 9
    if (seen == 0) InterlockedAdd(words[6], 1);         // OUTPUT: 1
    AllMemoryBarrierWithGroupSync();
    if (lane != 0) return;

    words[7] = largest;                                 // OUTPUT: -1
    words[8] = least;                                   // OUTPUT: -16
    InterlockedExchange(least, 12, words[9]);           // OUTPUT: -16
    InterlockedAnd(least, 10);
    InterlockedCompareStore(least, 7, 1);
    InterlockedCompareStore(least, 8, 2);
    words[10] = least;                                  // OUTPUT: 2
    scratch.InterlockedCompareExchange(8, 32, 5, ticket);
    words[11] = ticket * 100 + scratch.Load(8);         // OUTPUT: 3205
}
