#include "buffers.hlsl"
// INPUT: 4

static int calls;
int next() { return ++calls; }

// These run in order, before the entry point.
static int first = next() * inputs[0];
static int second = next() + first;
static const int SQUARES[] = { 0, 1, 4, 9, 16 };
static const uint SIZE = 2 * 3 - 2;

struct Limits {
    static const int MOST = 12;
    static int used;
    static int left() { return MOST - used; }
};
int Limits::used = 5;

int ticket() {
    static int last = 100 + calls;
    return ++last;
}

[numthreads(1, 1, 1)]
void main() {
    put(int3(first, second, calls));    // OUTPUT: 4 6 2
    int sized[SIZE] = { 1, 2, 3, 4 };
    put(SQUARES[first] + sized[3]);     // OUTPUT: 20
    put(ticket());                      // OUTPUT: 103
    next();
    put(ticket());                      // OUTPUT: 104
    Limits::used += 3;
    put(Limits::left());                // OUTPUT: 4
}
