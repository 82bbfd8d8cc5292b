import buffers;
// INPUT: 4 9 0

Optional<int> find(int wanted) {
    for (int i = 0; i < 3; i++) if (inputs[i] == wanted) return i;
    return none;
}
T or_else<T>(Optional<T> maybe, T otherwise) { return maybe.hasValue ? maybe.value : otherwise; }
Tuple<int, float, bool> divide(int a, int b) { return makeTuple(a / b, float(a) / b, a % b == 0); }
struct Slot { Optional<float2> held; }

[numthreads(1, 1, 1)]
void main() {
    put(int3(or_else(find(9), -1), or_else(find(4), -1), or_else(find(5), -1))); // OUTPUT: 1 0 -1
    put(int2(int(find(5) == none), int(find(0) != none)));  // OUTPUT: 1 1
    if (let at = find(0)) put(at); else put(-1);            // OUTPUT: 2
    if (let at = find(7)) put(at); else put(-1);            // OUTPUT: -1
    Slot slot = { none };
    put(slot.held.hasValue);                                // OUTPUT: 0
    slot.held = float2(inputs[0], 1);
    put(slot.held.value);                                   // OUTPUT: 4.0 1.0

    var parts = divide(inputs[1], inputs[0]);
    put(parts._0);                                          // OUTPUT: 2
    put(parts._1);                                          // OUTPUT: 2.25
    put(parts._2);                                          // OUTPUT: 0
    parts._0 += 5;
    let swapped = parts._1_0;
    put(swapped._1);                                        // OUTPUT: 7
}
