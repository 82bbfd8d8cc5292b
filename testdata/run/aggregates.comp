#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 1 2
struct Path { int steps[3]; vec2 end; };
const int PRIMES[2][3] = { { 2, 3, 5 }, { 7, 11, 13 } };

Path walk(int first) { return Path(int[](first, first + 1, first + 2), vec2(first)); }

void main() {
    int one = inputs[0], two = inputs[1];
    put(PRIMES[one][two]);                  // OUTPUT: 13
    put(walk(20).steps[two]);               // OUTPUT: 22

    Path a = walk(one), b = a;
    put(a == b);                            // OUTPUT: 1
    b.steps[two] = 0;
    put(ivec2(a != b, a.steps[2]));         // OUTPUT: 1 3
    put((one > 0 ? b : a).steps[2]);        // OUTPUT: 0
    put(vec2(one, two) != vec2(1, 3));      // OUTPUT: 1

    // The whole right side is read before any of the left side is written.
    int pair[2] = { one, two };
    pair = int[](pair[1], pair[0]);
    put(ivec2(pair[0], pair[1]));           // OUTPUT: 2 1
}
