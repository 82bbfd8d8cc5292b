// FLAGS: -fhlsl-16bit-types
#include "buffers.hlsl"
// INPUT: 1 0xf010

void put64(uint64_t value) { put(uint(value)); put(uint(value >> 32)); }

[numthreads(1, 1, 1)]
void main() {
    int one = inputs[0];
    uint16_t small = uint16_t(inputs[1]);
    put(uint(uint16_t(small + small)));                     // OUTPUT: 0xe020
    put(int(int16_t(small)));                               // OUTPUT: -4080
    put(int(int16_t(small) >> int16_t(4)));                 // OUTPUT: -255
    put(uint(reversebits(small)));                          // OUTPUT: 0x080f
    put(int3(countbits(small), firstbithigh(small), firstbitlow(small))); // OUTPUT: 5 15 4

    // Above 2048, a half has only even numbers.
    half large = half(2048 * one);
    put(float(large + half(one)));                          // OUTPUT: 2048.0
    put(uint(asuint16(half(-1.5f * one))));                 // OUTPUT: 0xbe00
    put(float(asfloat16(uint16_t(0x4200 * one))));          // OUTPUT: 3.0

    uint64_t wide = uint64_t(small) << 36 | 0x100;
    put64(wide);                                            // OUTPUT: 0x100 0xf0100
    put64(reversebits(wide));                               // OUTPUT: 0x0080f000 0x00800000
    put(int3(countbits(wide), firstbithigh(wide), firstbitlow(wide >> 9 << 9))); // OUTPUT: 6 51 40
    put64(uint64_t(one) << (96 + one));                     // OUTPUT: 0 2
    put64(int64_t(-one) * 0x100000001ll);                   // OUTPUT: -1 -2
    put64(uint64_t(uint(-one)) + one);                      // OUTPUT: 0 1
    put64(int64_t(-7 * one) % 4);                           // OUTPUT: -3 -1

    uint low, high;
    asuint(double(one) + 1.0l / 4294967296.0l, low, high);
    put(int2(low, high));                                   // OUTPUT: 0x100000 0x3ff00000
    put(float(asdouble(0u, high + 0x100000u)));             // OUTPUT: 2.0
    put(int3(sizeof(half), sizeof(int16_t3), sizeof(double))); // OUTPUT: 2 6 8
}
