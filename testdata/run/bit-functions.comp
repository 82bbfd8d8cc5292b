#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 0xf0 -1 2.5
void main() {
    int nibble = inputs[0];
    uint ones = uint(inputs[1]), carry, high, low;
    put(bitfieldExtract(nibble, 4, 4));                     // OUTPUT: -1
    put(bitfieldExtract(uint(nibble), 4, 4));               // OUTPUT: 15
    put(bitfieldInsert(nibble, 5, 8, 3));                   // OUTPUT: 0x5f0
    put(bitfieldReverse(nibble));                           // OUTPUT: 0x0f000000
    put(ivec4(bitCount(nibble), findLSB(nibble), findMSB(ones), findMSB(int(ones)))); // OUTPUT: 4 4 31 -1

    put(uaddCarry(ones, 3u, carry));                        // OUTPUT: 2
    put(carry);                                             // OUTPUT: 1
    umulExtended(ones, 16u, high, low);
    put(ivec2(high, low));                                  // OUTPUT: 15 0xfffffff0

    float value = intBitsToFloat(inputs[2]), whole;
    int exponent;
    put(modf(value, whole));                                // OUTPUT: 0.5
    put(whole);                                             // OUTPUT: 2.0
    put(frexp(value, exponent));                            // OUTPUT: 0.625
    put(exponent);                                          // OUTPUT: 2
    put(packHalf2x16(vec2(value, -1)));                     // OUTPUT: 0xbc004100
}
