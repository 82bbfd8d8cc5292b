#include "buffers.hlsl"
// INPUT: 0x00f00010 -16 0 0x80ff7f01

[numthreads(1, 1, 1)]
void main() {
    uint some = inputs[0], zero = inputs[2], bytes = inputs[3];
    int negative = inputs[1];
    put(reversebits(some));                                                 // OUTPUT: 0x08000f00
    put(int2(countbits(uint2(some, negative))));                            // OUTPUT: 5 28
    put(int3(firstbitlow(some), firstbitlow(negative), firstbitlow(zero))); // OUTPUT: 4 4 -1
    // In a negative number, the search is for the highest zero.
    put(int4(firstbithigh(some), firstbithigh(negative), firstbithigh(uint(negative)), firstbithigh(zero)));
                                                                            // OUTPUT: 23 3 31 -1
    put(int3(countbits(0x00f00010u), firstbithigh(0x00f00010u), firstbithigh(-16))); // OUTPUT: 5 23 3
    put(f32tof16(negative + 14.5f));                                        // OUTPUT: 0xbe00
    put(f16tof32(0x12343c00u + zero));                                      // OUTPUT: 1.0
    put(asfloat(asuint(float(negative)) & 0x7fffffff));                     // OUTPUT: 16.0

    put(int4(unpack_u8u32(bytes)));                                         // OUTPUT: 1 127 255 128
    put(unpack_s8s32(bytes));                                               // OUTPUT: 1 127 -1 -128
    put(uint(pack_clamp_u8(int4(negative, 300, 5, 255))));                  // OUTPUT: 0xff05ff00
    put(dot4add_u8packed(bytes, 0x01020304u, 1000u));                       // OUTPUT: 2023
    put(dot4add_i8packed(bytes, 0x01020304u, 1000));                        // OUTPUT: 1255
}
