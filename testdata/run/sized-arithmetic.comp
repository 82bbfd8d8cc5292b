#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "buffers.glsl"

// INPUT: 200 -2
void main() {
    uint8_t byte = uint8_t(inputs[0]);
    int16_t negative = int16_t(inputs[1]);
    put(uint(byte + byte));                                 // OUTPUT: 144
    put(byte + 200);                                        // OUTPUT: 400
    put(int(int8_t(byte)));                                 // OUTPUT: -56
    put(uint(negative));                                    // OUTPUT: 0xfffffffe
    put(uint(uint16_t(negative)));                          // OUTPUT: 0xfffe
    put(int(negative >> 1));                                // OUTPUT: -1
    put(unpack32(int64_t(negative) << 31));                 // OUTPUT: 0 -1
    put(unpack32(int64_t(uint(negative)) * 2));             // OUTPUT: 0xfffffffc 1
    put(packFloat2x16(f16vec2(byte, negative) * 0.5hf));    // OUTPUT: 0xbc005640
    put(ivec2(unpackDouble2x32(double(negative) + 0.5lf))); // OUTPUT: 0 0xbff80000
}
