#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// What the target WebGPU writes in another form.
// INPUT: 0 1 2 7 2147483647 1000 -5 -2.75 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0
struct Pose { mat2 turns[2]; };
layout(binding = 1, row_major) readonly buffer Poses { layout(offset = 32) Pose pose; };

int sharing(int value) {
    int trail = 0;
    switch (value) {
    case 1: trail += 1;
    default:
    case 0: trail += 10; break;
    case 2: trail += 100;
    }
    return trail;
}

void main() {
    for (int i = 0; i < 4; ++i) put(sharing(inputs[i]));           // OUTPUT: 10 11 100 10
    put(ivec2(inputs[4], inputs[5]) % ivec2(inputs[5]));           // OUTPUT: 647 0
    put(float(findLSB(uint(inputs[0]))));                          // OUTPUT: -1.0
    put(findMSB(uint(inputs[6])) - bitCount(uint(inputs[4])) - 1); // OUTPUT: -1
    float whole;
    put(modf(intBitsToFloat(inputs[7]), whole));                   // OUTPUT: -0.75
    put(whole);                                                    // OUTPUT: -2.0
    Pose copy = pose;
    put(copy.turns[inputs[1]][0]);                                 // OUTPUT: 5.0 7.0
}
