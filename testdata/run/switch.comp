#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 0 1 2 3 -4 99
int classify(int value) {
    int trail = 0;
    switch (value) {
    case 0: trail += 1;
    case 1: trail += 10; break;
    case 2: return -1;
    default: trail += 100;
    case -4: trail += 1000;
    }
    return trail;
}

void main() {
    for (int i = 0; i < 6; ++i) put(classify(inputs[i]));   // OUTPUT: 11 10 -1 1100 1000 1100

    // `break` leaves the switch, and `continue` goes to the loop around it.
    int sum = 0;
    for (int i = 0; i < 4; ++i) {
        switch (inputs[i]) {
        case 1: continue;
        case 2:
            if (sum > 0) break;
            sum += 1000;
        }
        sum += i + 1;
    }
    put(sum);                                               // OUTPUT: 8
}
