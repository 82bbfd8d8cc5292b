// Four invocations, which are taken to be the first four of one wave.
RWStructuredBuffer<int> outputs : register(u0);
static uint row = 0;

void put(int value) { outputs[4 * row++ + WaveGetLaneIndex()] = value; }

[numthreads(4, 1, 1)]
void main() {
    uint lane = WaveGetLaneIndex();
    int value = lane + 2;
    put(WaveIsFirstLane());                             // OUTPUT: 1 0 0 0
    put(WaveActiveSum(value));                          // OUTPUT: 14 14 14 14
    put(WaveActiveProduct(float(value)));               // OUTPUT: 120 120 120 120
    put(WaveActiveMin(value - 3));                      // OUTPUT: -1 -1 -1 -1
    put(WaveActiveMin(uint(value - 3)));                // OUTPUT: 0 0 0 0
    put(WaveActiveMax(int2(value, -value)).y);          // OUTPUT: -2 -2 -2 -2
    put(WaveActiveBitOr(lane + 4) * 10 + WaveActiveBitAnd(lane + 4)); // OUTPUT: 74 74 74 74
    put(WaveActiveBitXor(lane + 1));                    // OUTPUT: 4 4 4 4
    put(WavePrefixSum(value));                          // OUTPUT: 0 2 5 9
    put(WavePrefixProduct(value));                      // OUTPUT: 1 2 6 24
    put(WaveActiveBallot(lane != 1).x);                 // OUTPUT: 13 13 13 13
    put(WaveActiveCountBits(lane != 1));                // OUTPUT: 3 3 3 3
    put(WavePrefixCountBits(lane != 1));                // OUTPUT: 0 1 1 2
    put(WaveActiveAnyTrue(lane == 1) + 2 * WaveActiveAllTrue(lane == 1)); // OUTPUT: 1 1 1 1
    put(dot(int2(WaveActiveAllEqual(uint2(lane, 7))), int2(1, 2))); // OUTPUT: 2 2 2 2
    put(WaveReadLaneFirst(value));                      // OUTPUT: 2 2 2 2
    put(WaveReadLaneAt(value, (lane + 1) % 4));         // OUTPUT: 3 4 5 2
    put(WaveMatch(lane == 2 ? 7 : lane & 1).x);         // OUTPUT: 1 10 4 10
    put(QuadReadAcrossX(value));                        // OUTPUT: 3 2 5 4
    put(QuadReadAcrossY(value));                        // OUTPUT: 4 5 2 3
    put(QuadReadAcrossDiagonal(value));                 // OUTPUT: 5 4 3 2
    put(QuadReadLaneAt(value, 2));                      // OUTPUT: 4 4 4 4
    put(QuadAny(lane == 3) + 2 * QuadAll(lane != 3));   // OUTPUT: 1 1 1 1

    // Only the lanes that take a branch take part.
    int sum = -1;
    if (lane != 1) sum = WavePrefixSum(value);
    put(sum);                                           // OUTPUT: 0 -1 2 6
}
