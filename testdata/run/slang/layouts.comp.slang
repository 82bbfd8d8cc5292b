// Each word of the input is its own index, so a value tells where it was read.
// INPUT: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0
// INPUT: 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0
struct Mixed { float a; float3 b; float c; float2 d; float e[2]; };

[[vk::binding(0)]] RWStructuredBuffer<float> outputs;
[[vk::binding(1)]] StructuredBuffer<Mixed, ScalarDataLayout> tight;
[[vk::binding(3)]] ConstantBuffer<Mixed> constants;

void put(int row, Mixed found) {
    let words = float4(found.b.x, found.c, found.d.x, found.e[1]);
    for (int i = 0; i < 4; i++) outputs[4 * row + i] = words[i];
}

[numthreads(1, 1, 1)]
void main(uniform Mixed pushed) {
    put(0, constants);      // OUTPUT: 4.0 7.0 8.0 16.0
    put(1, pushed);         // OUTPUT: 4.0 7.0 8.0 11.0
    put(2, tight[1]);       // OUTPUT: 10.0 13.0 14.0 17.0
}
