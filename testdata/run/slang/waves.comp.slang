// Four invocations, which are taken to be the first four of one wave.
[[vk::binding(0)]] RWStructuredBuffer<int> outputs;
static uint row = 0;

void put(int value) { outputs[4 * row++ + WaveGetLaneIndex()] = value; }

T before_and_after<T : __BuiltinArithmeticType>(T value) { return WaveActiveSum(value) - value; }

[numthreads(4, 1, 1)]
void main() {
    let lane = WaveGetLaneIndex();
    let value = int(lane) + 2;
    put(before_and_after(value));                       // OUTPUT: 12 11 10 9
    put(int(before_and_after(float(value) / 2) * 2));   // OUTPUT: 12 11 10 9
    put(WavePrefixSum(int2(1, value)).y);               // OUTPUT: 0 2 5 9
    put(WaveShuffle(value, 3 - int(lane)));             // OUTPUT: 5 4 3 2
    put(WaveBroadcastLaneAt(value, 1));                 // OUTPUT: 3 3 3 3
    put(QuadReadAcrossY(value));                        // OUTPUT: 4 5 2 3
    // Unlike HLSL's, this has one answer for the whole vector.
    put(int(WaveActiveAllEqual(uint2(7, lane))));       // OUTPUT: 0 0 0 0
    put(int(WaveActiveAllEqual(uint2(7, row))));        // OUTPUT: 1 1 1 1
}
