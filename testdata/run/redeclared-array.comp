#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

void main() {
    int primes[];
    int primes[] = int[](2, 3, 5, 7);
    put(ivec2(primes.length(), primes[3])); // OUTPUT: 4 7
}
