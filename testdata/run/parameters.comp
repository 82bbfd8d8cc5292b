#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

int global = 1;

void swap(inout int a, inout int b) { int old = a; a = b; b = old; }
int scribble(int copy) { copy += 100; return copy; }
int read_after_write(int copy) { global = 50; return copy; }
int write_then_peek(out int result) { result = 9; return global; }
void three(out int result) { result = 3; }
void double_all(inout int values[2]) { values[0] *= 2; values[1] *= 2; }

void main() {
    int x = 1, y = 2;
    swap(x, y);
    put(ivec2(x, y));                       // OUTPUT: 2 1
    put(ivec2(scribble(x), x));             // OUTPUT: 102 2

    // Parameters are copies, even of a variable that the callee can see.
    put(read_after_write(global));          // OUTPUT: 1
    put(write_then_peek(global));           // OUTPUT: 50
    put(global);                            // OUTPUT: 9

    float converted;
    three(converted);
    put(converted);                         // OUTPUT: 3.0

    int values[2] = { 4, 5 }, i = 0;
    swap(values[i++], x);
    double_all(values);
    put(ivec4(values[0], values[1], x, i)); // OUTPUT: 4 10 4 1
}
