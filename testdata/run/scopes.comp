#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 3
int x = 1;
int from_input = inputs[0] * 2;
int outer() { return x; }

void main() {
    {
        // A name comes into scope after its initializer.
        int x = x + 10, y = x + 100;
        put(ivec2(x, y));                   // OUTPUT: 11 111
        put(outer());                       // OUTPUT: 1
    }
    for (int x = 5; x < 6; ++x) put(x);     // OUTPUT: 5
    put(x);                                 // OUTPUT: 1
    put(from_input);                        // OUTPUT: 6
}
