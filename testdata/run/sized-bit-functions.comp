#version 450
// Vulkan has these instructions only for 32 bits, so the other widths are built from them.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"
// INPUT: 0 -1 0x68 0x1230 0x500

void main() {
    int zero = inputs[0], ones = inputs[1];

    uint8_t byte = uint8_t(inputs[2]);
    put(ivec4(findLSB(byte), findMSB(byte), bitCount(byte), bitCount(int8_t(ones)))); // OUTPUT: 3 6 3 8
    put(ivec2(findMSB(uint8_t(ones)), findMSB(int8_t(ones)))); // OUTPUT: 7 -1

    uint16_t word = uint16_t(inputs[3]);
    put(ivec4(findLSB(word), findMSB(word), bitCount(word), bitCount(int16_t(ones)))); // OUTPUT: 4 12 4 16
    put(ivec2(findMSB(-int16_t(word)), findLSB(uint16_t(zero)))); // OUTPUT: 12 -1

    uint64_t high = uint64_t(inputs[4]) << 32, both = high | uint64_t(word);
    put(ivec4(findLSB(high), findMSB(high), findLSB(both), findMSB(both))); // OUTPUT: 40 42 4 42
    put(ivec2(findMSB(uint64_t(word)), bitCount(both))); // OUTPUT: 12 6
    put(ivec2(findLSB(uint64_t(zero)), findMSB(uint64_t(zero)))); // OUTPUT: -1 -1
    put(ivec4(findMSB(i64vec4(ones, -int64_t(high), -int64_t(word), 0x80000000ul + zero)))); // OUTPUT: -1 42 12 31

    put(ivec2(bitfieldReverse(byte), bitfieldReverse(word))); // OUTPUT: 0x16 0x0c48
    int8_t first = int8_t(4), count = int8_t(3);
    put(ivec2(bitfieldExtract(byte, first, count), bitfieldExtract(int8_t(byte), first, count))); // OUTPUT: 6 -2
    put(int(bitfieldInsert(word, uint16_t(ones), 14s, 2s))); // OUTPUT: 0xd230
}
