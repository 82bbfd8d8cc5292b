// Each word of the input is its own index, so a value tells where it was read.
// INPUT: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0
[[vk::binding(0)]] RWStructuredBuffer<float3x3> outputs;
[[vk::binding(1)]] StructuredBuffer<column_major float3x3> columns;
[[vk::binding(3)]] ConstantBuffer<row_major float3x3> rows;

// The output is column-major, with a word of padding after each column.
[numthreads(1, 1, 1)]
void main() {
    outputs[0] = rows;          // OUTPUT: 0.0 4.0 8.0 0  1.0 5.0 9.0 0  2.0 6.0 10.0 0
    outputs[1] = columns[0];    // OUTPUT: 0.0 1.0 2.0 0  4.0 5.0 6.0 0  8.0 9.0 10.0 0
    outputs[2][1] = mul(rows, float3(0, 1, 0)); // OUTPUT: 0 1.0 0 0  0 5.0 0 0  0 9.0 0 0
}
