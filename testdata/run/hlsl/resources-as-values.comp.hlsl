// SPIR-V cannot hold a buffer in a variable, so each use must be traced to its binding.
// INPUT: 10 20 30
RWStructuredBuffer<int> outputs : register(u0);
RWStructuredBuffer<int> inputs : register(u1);
RWStructuredBuffer<int> scratch : register(u2);

struct Cursor {
    RWStructuredBuffer<int> words;
    int next;
    int take() { return words[next++]; }
    void give(int value) { words[next++] = value; }
};
struct Pipe { Cursor from, to; };

static RWStructuredBuffer<int> alias = scratch;

Cursor open(RWStructuredBuffer<int> words, int first) {
    Cursor cursor = { words, first };
    return cursor;
}
RWStructuredBuffer<int> choose(bool wants_inputs) {
    if (wants_inputs) return inputs;
    return scratch;
}
void find(out RWStructuredBuffer<int> found) { found = inputs; }
void pump(inout Pipe pipe) { pipe.to.give(pipe.from.take() + 1); }

[numthreads(1, 1, 1)]
void main() {
    Pipe pipe = { open(inputs, 0), open(outputs, 0) };
    for (int i = 0; i < 3; i++) pump(pipe);         // OUTPUT: 11 21 31
    Cursor results = pipe.to;

    alias[1] = 5;
    results.give(choose(false)[1]);                 // OUTPUT: 5
    results.give(choose(true)[1]);                  // OUTPUT: 20

    RWStructuredBuffer<int> local = scratch;
    InterlockedAdd(local[1], 2);
    find(local);
    results.give(local[2] + scratch[1]);            // OUTPUT: 37

    RWStructuredBuffer<int> both[2] = { scratch, inputs };
    results.give(both[0][1] * both[1][0]);          // OUTPUT: 70
}
