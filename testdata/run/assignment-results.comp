#version 450
// An assignment yields what it stored, and a float has only 24 bits.
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

void main() {
    float rounded;
    put(int(rounded = 33554435.0)); // OUTPUT: 33554436
    put(int(rounded)); // OUTPUT: 33554436
}
