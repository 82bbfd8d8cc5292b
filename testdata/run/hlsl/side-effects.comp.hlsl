// The library's functions are inlined, and must still evaluate each argument once, and take it by value.
#include "buffers.hlsl"
// INPUT: 3
[[vk::binding(2)]] RWStructuredBuffer<int4> scratch;

static int calls = 0;
int next() { return ++calls; }
float2x2 next_matrix() { return float2x2(next(), 0, 0, 1); }
void flush() { put(calls); calls = 0; }

struct Counter {
    int count;
    int step() { return ++count; }
};

[numthreads(1, 1, 1)]
void main() {
    int three = inputs[0];
    put(int3(abs(next()), sign(next()), clamp(next(), 0, 9)));  // OUTPUT: 1 1 3
    put(fmod(next(), 3.0f) + saturate(next()) + lerp(next(), 0.0f, 0.5f)); // OUTPUT: 5.0
    flush();                                                    // OUTPUT: 6
    put((int3)next());                                          // OUTPUT: 1 1 1
    put(mul(next_matrix(), float2(three, 1)));                  // OUTPUT: 6.0 1.0
    put((next_matrix() + 1)._m00_m11);                          // OUTPUT: 4.0 2.0
    flush();                                                    // OUTPUT: 3

    scratch[next()].zx += int2(5, 7);
    scratch[next()][next()]++;
    InterlockedAdd(scratch[next() - 3].y, 2);
    flush();                                                    // OUTPUT: 4
    put(scratch[1]);                                            // OUTPUT: 7 2 5 0
    put(scratch[2]);                                            // OUTPUT: 0 0 0 1

    // An output may be the variable that an input came from.
    float angle = three - 3, cosine;
    sincos(angle, cosine, angle);
    put(float2(cosine, angle));                                 // OUTPUT: 0.0 1.0
    angle = three - 3;
    sincos(angle, angle, cosine);
    put(float2(angle, cosine));                                 // OUTPUT: 0.0 1.0
    float real = three + 0.25f;
    float rest = modf(real, real);
    put(float2(real, rest));                                    // OUTPUT: 3.0 0.25
    real = three * 4;
    rest = frexp(real, real);
    put(float2(real, rest));                                    // OUTPUT: 4.0 0.75
    int swapped = 9;
    InterlockedExchange(scratch[1].x, swapped, swapped);
    put(int2(swapped, scratch[1].x));                           // OUTPUT: 7 9

    Counter counters[2] = { 0, 10 };
    counters[next()].step();
    Counter copy = counters[1];
    copy.step();
    put(int3(counters[1].count, copy.count, calls));            // OUTPUT: 11 12 1
}
