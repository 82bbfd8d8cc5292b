#include "buffers.hlsl"
// INPUT: 1 -1

typedef int Pair[2];
using Real = float;
static const int A = 5, B = 2;

[numthreads(1, 1, 1)]
void main() {
    int one = inputs[0];
    uint most = inputs[1];
    put(int3(010, 0x1F, 7u));                       // OUTPUT: 8 31 7
    put(float4(1., .5f, 1e2, 2.5h));                // OUTPUT: 1.0 0.5 100.0 2.5
    put(1.0.xx + 2.xx);                             // OUTPUT: 3.0 3.0
    put(most > 1);                                  // OUTPUT: 1
    put(most / 2);                                  // OUTPUT: 0x7fffffff
    put(0xffffffff >> (27 + one));                  // OUTPUT: 15
    put(-one >> 1u);                                // OUTPUT: -1
    put(one > 0 ? 1 : 2.5f);                        // OUTPUT: 1.0

    // Names decide whether these are casts, comparisons or arguments of a template.
    put((A) - one);                                 // OUTPUT: 4
    put((Real) - one);                              // OUTPUT: -1.0
    put(int2(B < A, A > (one)));                    // OUTPUT: 1 1
    put(one < A >> B);                              // OUTPUT: 0
    Pair pair = { A, B };
    put((pair[0]) * (pair)[1]);                     // OUTPUT: 10
    put((int)(Real)one / 2 + (Real)one / 2);        // OUTPUT: 0.5
}
