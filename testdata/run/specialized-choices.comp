#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"
// INPUT: 0 1
layout(constant_id = 0) const int LEVEL = 3;
// However long, a chain of constants is a constant that can size an array.
const int SIZE = LEVEL == 0 ? 2 : LEVEL == 1 ? 3 : LEVEL == 2 ? 5 : LEVEL == 3 ? 7 : LEVEL == 4 ? 11
    : LEVEL == 5 ? 13 : LEVEL == 6 ? 17 : 19;
shared float cache[SIZE];

void main() {
    put(cache.length()); // OUTPUT: 7
    // The conversion to float belongs to the arm that needs it.
    for (int i = 0; i < 2; i++) put(inputs[i] == 0 ? LEVEL : float(inputs[i]) / 4.0); // OUTPUT: 3.0 0.25
    put(true ? (LEVEL & 6) : float(inputs[1])); // OUTPUT: 2.0
}
