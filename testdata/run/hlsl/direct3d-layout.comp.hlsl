// FLAGS: -fvk-use-dx-layout
// Each word of the input is its own index, so a value tells where it was read.
// INPUT: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0
[[vk::binding(0)]] RWStructuredBuffer<float> outputs;

struct Vertex { float3 position; float2 uv; };
[[vk::binding(1)]] StructuredBuffer<Vertex> vertices;

// Direct3D does not pad the last element of an array.
cbuffer Constants : register(b3) { float2 spread[2]; float tail; float2 next; };

[numthreads(1, 1, 1)]
void main() {
    outputs[0] = vertices[2].uv.x;  // OUTPUT: 13.0
    outputs[1] = spread[1].y;       // OUTPUT: 5.0
    outputs[2] = tail;              // OUTPUT: 6.0
    outputs[3] = next.x;            // OUTPUT: 8.0
}
