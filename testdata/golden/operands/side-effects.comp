#version 450
layout(binding = 0) uniform Given { int i, j; };
layout(binding = 1) buffer Results { int results[10]; int count; };

int exchange(inout int kept, out int old, int next) {
    old = kept;
    kept = next;
    return next - old;
}

void main() {
    int counter = i, old;
    results[0] = counter++;
    results[1] = --counter;
    results[2] = exchange(counter, old, j);
    results[3] = counter - old;

    // The value of each is known, and the way to it must still run, or still be skipped.
    results[4] = true ? (atomicAdd(count, 1), 5) : 6;
    results[5] = false ? (atomicAdd(count, 2), 5) : 6;
    results[6] = int(false && (atomicAdd(count, 3), true));
    results[7] = (true ? (counter = 7) : 8) + counter;

    // The index is computed once.
    results[atomicAdd(count, 4)] += i;
    atomicOr(count, j);
    atomicOr(count, j);
}
