#include "buffers.hlsl"
// INPUT: 7 -7 2 33 0 7.5

[numthreads(1, 1, 1)]
void main() {
    int seven = inputs[0], minus = inputs[1], two = inputs[2], far = inputs[3], zero = inputs[4];
    float real = asfloat(inputs[5]);

    // A remainder has the sign of the dividend, whether it is folded or not.
    put(int3(minus / two, minus % two, seven % -two));          // OUTPUT: -3 -1 1
    put(int3(-7 / 2, -7 % 2, 7 % -2));                          // OUTPUT: -3 -1 1
    put(float3(-real % two, fmod(real, -2.0), fmod(-7.5, 2.0))); // OUTPUT: -1.5 1.5 -1.5

    // A shift takes its count modulo the width, and its sign from the left.
    put(int3(seven << far, minus >> far, minus >> uint(two)));  // OUTPUT: 14 -4 -2
    put(uint(minus) >> 28);                                     // OUTPUT: 15
    put(int2(1, 3) << int2(far, two));                          // OUTPUT: 2 12
    int shifted = seven;
    shifted <<= far;
    put(shifted);                                               // OUTPUT: 14

    // Mixed operands go to the higher rank.
    put(minus / uint(two));                                     // OUTPUT: 0x7ffffffc
    put(minus < uint(two));                                     // OUTPUT: 0
    put(seven / 2.0f);                                          // OUTPUT: 3.5
    put((seven > 0) + (two > 0));                               // OUTPUT: 2
    int narrowed = seven;
    narrowed *= 1.5f;
    put(narrowed);                                              // OUTPUT: 10

    put(int2(int(real), int(-real)));                           // OUTPUT: 7 -7
    put(float(uint(minus) >> 8 << 8));                          // OUTPUT: 4294967040.0
    put(int3(bool(two), bool(real - 7.25f), !two));             // OUTPUT: 1 1 0
    put((int2)float3(real, -real, 1));                          // OUTPUT: 7 -7
    put((int3)two + seven.xxx);                                 // OUTPUT: 9 9 9

    int4 v = int4(1, 2, 3, 4) * two;
    v.wx = v.xw;
    v[two] += 10;
    put(v);                                                     // OUTPUT: 8 4 16 2
    put(select(v > 4, v, -v));                                  // OUTPUT: 8 -4 16 -2
    put(int2(any(v == 4), all(v > 2)));                         // OUTPUT: 1 0
    put(int2(and(v.xy > 4, v.zw > 0)));                         // OUTPUT: 1 0

    int count = 0;
    bool unused = zero != 0 && ++count > 0;
    unused = two != 0 || ++count > 0;
    put(zero != 0 ? ++count : count - 1);                       // OUTPUT: -1

    put(int4(sign(-real), abs(minus), clamp(minus, -2, 2), mad(seven, two, 1))); // OUTPUT: -1 7 -2 15
    put(float4(round(real), round(real - 1), floor(-real), trunc(-real))); // OUTPUT: 8.0 6.0 -8.0 -7.0
    put(float4(frac(-real + 0.25f), saturate(real), step(real, 7), lerp(real, 9.5f, 0.25f))); // OUTPUT: 0.75 1.0 0.0 8.0
    float whole;
    put(modf(-real, whole));                                    // OUTPUT: -0.5
    put(whole);                                                 // OUTPUT: -7.0
    put(dot(int2(seven, two), int2(minus, 3)));                 // OUTPUT: -43
    put(cross(float3(two, 1, 0), float3(1, 3, 5)));             // OUTPUT: 5.0 -10.0 5.0
}
