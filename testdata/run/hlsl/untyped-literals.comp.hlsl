// Up to HLSL 2021 a literal is exact until it meets a type, which it then takes.
#include "buffers.hlsl"
// INPUT: -1

static const float TENTH = 0.1;
static const uint64_t LARGE = 1 << 33;
struct Bits { int four : 4; uint three : 3; };
struct Base { int value; };
struct Derived : Base { int more; };

static int calls = 0;
int count() { return ++calls; }
static int unnamed = count();

[numthreads(1, 1, 1)]
void main() {
    int ones = inputs[0];
    put((ones & 0xFFFF0000) >> 16);             // OUTPUT: -1
    put((uint(ones) & 0xFFFF0000) >> 16);       // OUTPUT: 0xFFFF
    put(uint(ones) & ~0x80000000);              // OUTPUT: 0x7FFFFFFF
    put(uint(LARGE >> 32));                     // OUTPUT: 2
    put(int(TENTH == 0.1));                     // OUTPUT: 1
    put('a' + '\n');                            // OUTPUT: 107
    put(asuint(1.#INF));                        // OUTPUT: 0x7F800000
    Bits bits = (Bits)0;
    put(bits.three = 9);                        // OUTPUT: 1
    Derived derived = (Derived)0;
    ((Base)derived).value = 8;
    put(derived.value);                         // OUTPUT: 8
    put(calls);                                 // OUTPUT: 1
}
