#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

int calls = 0;
int next() { return ++calls; }
int digits(int a, int b, int c) { return a * 100 + b * 10 + c; }

void main() {
    put(digits(next(), next(), next()));    // OUTPUT: 123
    put(ivec2(next(), next()));             // OUTPUT: 4 5

    // An argument is read before later arguments change it.
    int i = 1;
    put(digits(i, i++, ++i));               // OUTPUT: 113

    // The target of a compound assignment is evaluated once.
    int values[3] = { 10, 20, 30 };
    i = 0;
    values[i++] += 5;
    values[i++]++;
    put(ivec4(values[0], values[1], values[2], i)); // OUTPUT: 15 21 30 2

    put((i = 7, i + 1));                    // OUTPUT: 8
    int a, b;
    a = b = i--;
    put(digits(a, b, i));                   // OUTPUT: 776
}
