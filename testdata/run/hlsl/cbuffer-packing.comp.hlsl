// Each word of the input is its own index, so a value tells where it was read.
// INPUT: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0
// INPUT: 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0
// INPUT: 40.0 41.0 42.0 43.0 44.0 45.0 46.0 47.0 48.0 49.0 50.0 51.0 52.0 53.0 54.0 55.0 56.0 57.0 58.0 59.0
// INPUT: 60.0 61.0 62.0 63.0 64.0 65.0 66.0 67.0 68.0 69.0 70.0 71.0 72.0 73.0 74.0 75.0 76.0 77.0 78.0 79.0
[[vk::binding(0)]] RWStructuredBuffer<float> outputs;

struct Pair { float2 first; float second; };

cbuffer Constants : register(b3) {
    float a;                    // word 0
    float3 beside;              // 1: it does not straddle 16 bytes
    float b;                    // 4
    float2 c;                   // 5
    float2 straddling;          // 8
    float spread[2];            // 12 and 16
    float4 aligned;             // 20
    Pair pair;                  // 24
    float2x3 columns;           // 28, 32 and 36
    row_major float2x3 rows;    // 40 and 44
    float3x3 turns[2];          // 48 and 60
};

[numthreads(1, 1, 1)]
void main() {
    float2x3 copy = columns;
    float found[] = {
        a, beside.x, b, c.x, straddling.x,                      // OUTPUT: 0.0 1.0 4.0 5.0 8.0
        spread[0], spread[1], aligned.x, pair.second,           // OUTPUT: 12.0 16.0 20.0 26.0
        columns[0][1], columns[1][0], copy[1][2],               // OUTPUT: 32.0 29.0 37.0
        rows[0][1], rows[1][0], rows._m12,                      // OUTPUT: 41.0 44.0 46.0
        turns[int(beside.x)][2][1],                             // OUTPUT: 66.0
        mul(columns, float3(0, 0, 1)).y, mul(float2(0, 1), rows).z, // OUTPUT: 37.0 46.0
    };
    for (int i = 0; i < 18; i++) outputs[i] = found[i];
}
