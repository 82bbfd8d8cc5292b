#include "buffers.hlsl"
// INPUT: 1

static int total = 0;

void swap(inout int a, inout int b) { int held = a; a = b; b = held; }
void split(float value, out int whole, out float rest) { whole = value; rest = value - whole; }
void halve(inout float value) { value /= 2; }
void bump(inout int2 pair) { pair += int2(1, 10); }
int spoil(int words[2]) { words[0] = 9; return words[0] + words[1]; }
int scale(int value, int factor = 3, int offset = 2 * 5) { return value * factor + offset; }
// The argument is copied in and out, so neither name sees what the other is given meanwhile.
int add_twice(inout int a, inout int b) { a += 1; b += 1; return a + b; }
int add_to_total(inout int value) { value += 5; return total; }

int kind(int value) { return 1; }
int kind(uint value) { return 2; }
int kind(float value) { return 3; }
int kind(float2 value) { return 4; }

[numthreads(1, 1, 1)]
void main() {
    int one = inputs[0], words[2] = { 3, 4 }, index = 0;
    swap(words[index++], words[one]);
    put(int3(words[0], words[1], index));       // OUTPUT: 4 3 1
    put(int2(spoil(words), words[0]));          // OUTPUT: 12 4

    float whole, rest;
    split(2.75f * one, whole, rest);
    put(float2(whole, rest));                   // OUTPUT: 2.0 0.75
    int odd = 7 * one;
    halve(odd);
    put(odd);                                   // OUTPUT: 3
    int3 v = one;
    bump(v.zx);
    put(v);                                     // OUTPUT: 11 1 2

    int same = one;
    put(add_twice(same, same));                 // OUTPUT: 4
    put(same);                                  // OUTPUT: 2
    put(add_to_total(total));                   // OUTPUT: 0
    put(total);                                 // OUTPUT: 5

    put(int3(scale(one), scale(one, 2), scale(one, 2, 0)));         // OUTPUT: 13 12 2
    put(int4(kind(one), kind(one + 1u), kind(one * 1.0f), kind(v.xy * 1.0f))); // OUTPUT: 1 2 3 4
}
