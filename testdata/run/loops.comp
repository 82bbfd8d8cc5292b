#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 5
int first_square_above(int limit) {
    for (int i = 0;; ++i)
        if (i * i > limit) return i;
}

void main() {
    int n = inputs[0], sum = 0;
    for (int i = 0; i < n; ++i) {
        if (i == 1) continue;
        for (int j = 0; j < n; ++j) {
            if (j == i) break;
            sum += 1;
        }
    }
    put(sum);                               // OUTPUT: 9

    // `continue` in a do-while goes to the condition.
    int turns = 0;
    do { if (++turns < 100) continue; } while (turns < 3);
    put(turns);                             // OUTPUT: 3

    int left = n;
    while (left-- > 0) {}
    put(left);                              // OUTPUT: -1

    // An initializer runs on each turn.
    for (int i = 0; i < 2; ++i) {
        int fresh = 10;
        put(fresh += i);                    // OUTPUT: 10 11
    }
    put(first_square_above(n * n));         // OUTPUT: 6
}
