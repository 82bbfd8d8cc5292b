// Without 16-bit types the narrow names still tell overloads apart. The widest is called, except from itself.
#include "buffers.hlsl"
// INPUT: 4

typedef vector<min16int, 2> Pair;

int kind(min16float x);
int kind(float x);
int kind(min16float x) { return 1; }
int kind(half x) { return 2; }
int kind(float x) { return 3; }

int sum(int2 x) { return x.x + x.y; }
int sum(Pair x) { return -1; }

int twice(half3 x) { return 2 * int(x.y); }
int twice(float3 x) { return twice(half3(x)) + 1; }

[numthreads(1, 1, 1)]
void main() {
    float x = inputs[0];
    put(kind(x)); // OUTPUT: 3
    put(sum(int2(inputs[0], 1))); // OUTPUT: 5
    put(twice(float3(0, x, 0))); // OUTPUT: 9
}
