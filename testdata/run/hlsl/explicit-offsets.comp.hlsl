// Each word of the input is its own index, so a value tells where it was read.
// INPUT: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0
// INPUT: 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0
[[vk::binding(0)]] RWStructuredBuffer<float> outputs;

cbuffer Constants : register(b3) {
    float late : packoffset(c5.w);
    float2 early : packoffset(c0.z);
    float3 middle : packoffset(c2.y);
    row_major float2x2 rows : packoffset(c7);
};

struct Pushed { float a; [[vk::offset(24)]] float2 placed; float tight[2]; };
[[vk::push_constant]] Pushed pushed;

[numthreads(1, 1, 1)]
void main() {
    outputs[0] = late;              // OUTPUT: 23.0
    outputs[1] = early.y;           // OUTPUT: 3.0
    outputs[2] = middle.x;          // OUTPUT: 9.0
    outputs[3] = rows[1][0];        // OUTPUT: 32.0
    outputs[4] = pushed.placed.y;   // OUTPUT: 7.0
    outputs[5] = pushed.tight[1];   // OUTPUT: 9.0
}
