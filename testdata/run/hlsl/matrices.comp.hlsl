#include "buffers.hlsl"
// INPUT: 1

[numthreads(1, 1, 1)]
void main() {
    int one = inputs[0];
    float2x3 wide = float2x3(one, 2, 3, 4, 5, 6);
    float3x2 tall = { float2(one, 2), 3, 4, 5, 7 };

    // The first index is the row.
    put(wide[one]);                                 // OUTPUT: 4.0 5.0 6.0
    put(float3(wide[0][2], wide._m10, wide._12));   // OUTPUT: 3.0 4.0 2.0
    put(wide._m02_m11);                             // OUTPUT: 3.0 5.0
    put(transpose(wide)[2]);                        // OUTPUT: 3.0 6.0

    put(mul(wide, float3(1, 10, 100)));             // OUTPUT: 321.0 654.0
    put(mul(float2(1, 10), wide));                  // OUTPUT: 41.0 52.0 63.0
    put(mul(wide[0], wide[1]));                     // OUTPUT: 32.0
    put(mul(2, wide)[1]);                           // OUTPUT: 8.0 10.0 12.0
    float2x2 square = mul(wide, tall);
    put(float4(square[0], square[1]));              // OUTPUT: 22.0 31.0 49.0 70.0
    put(mul(tall, wide)[2]);                        // OUTPUT: 33.0 45.0 57.0

    // Operators work on each element, and a cast keeps the upper left.
    float2x2 corner = (float2x2)wide;
    put(determinant(corner));                       // OUTPUT: -3.0
    put((corner * corner)[1]);                      // OUTPUT: 16.0 25.0
    put((1 - corner)[1]);                           // OUTPUT: -3.0 -4.0
    put(max(corner, 4.5f)[1]);                      // OUTPUT: 4.5 5.0
    put(((float2x2)one)[0]);                        // OUTPUT: 1.0 1.0
    put(int2(any(corner > 4), all(corner > 1)));    // OUTPUT: 1 0

    corner._m01_m10 = corner._m10_m01;
    corner[one][one] += 4;
    put((float4)corner);                            // OUTPUT: 1.0 4.0 2.0 9.0

    // SPIR-V has no matrix of integers, or of one row.
    int2x2 whole = int2x2(one, 2, 3, 4);
    put(mul(whole, int2(1, 10)));                   // OUTPUT: 21 43
    put(mul(whole, whole)[1]);                      // OUTPUT: 15 22
    put(transpose(whole % 3)[0]);                   // OUTPUT: 1 0
    put(((int2x3)(wide * 1.5f))[0]);                // OUTPUT: 1 3 4
    float1x3 row = float1x3(one, 2, 3);
    put(mul(row, tall)[0]);                         // OUTPUT: 22.0 31.0
}
