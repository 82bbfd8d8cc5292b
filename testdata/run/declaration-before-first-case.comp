// A declaration without code may precede the first label, and all cases see it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 1 2 3
void main() {
    int part = 7;
    for (int i = 0; i < 3; ++i) {
        switch (inputs[i]) {
            int part;
            ;
        case 1: part = 10; put(part); break;                // OUTPUT: 10
        case 2: part = 20; put(part + 1); break;            // OUTPUT: 21
        }
    }
    put(part);                                              // OUTPUT: 7
}
