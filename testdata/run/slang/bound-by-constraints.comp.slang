// In a generic, overloads go by the constraints, wherever the value has been. Operands are read in their turn.
import buffers;
// INPUT: 1

interface IThing {}
struct Thing : IThing { int size; int plus(int more) { return size + more; } }
int pick<T : IThing>(T thing) { return 1; }
int pick(Thing thing) { return 2; }
T same<T>(T value) { return value; }

int copied<T : IThing>(T thing) { var copy = thing; return pick(copy); }
int returned<T : IThing>(T thing) { return pick(same(thing)); }
int indexed<T : IThing>(T things[2]) { return pick(things[0]); }
int erased(IThing thing) { return pick(thing); }

int grow(inout Thing thing) { thing.size += 10; return 5; }
int both(Thing thing, int number) { return thing.size * 100 + number; }

public struct Partly { internal int hidden = 3; public int shown = 4; }
struct Wrapped { int value; }
extension Wrapped { __init(int half) { value = 2 * half; } }

[numthreads(1, 1, 1)]
void main() {
    Thing thing = { inputs[0] };
    Thing things[2] = { thing, thing };
    put(pick(thing));                           // OUTPUT: 2
    put(copied(thing) + returned(thing) + indexed(things) + erased(thing));     // OUTPUT: 4
    put(both(thing, grow(thing)));              // OUTPUT: 105
    put(thing.plus(grow(thing)));               // OUTPUT: 16
    Partly partly = { 7 };
    put(partly.hidden * 10 + partly.shown);     // OUTPUT: 37
    Wrapped wrapped = { 21 };
    put(wrapped.value);                         // OUTPUT: 42
}
