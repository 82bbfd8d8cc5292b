import buffers;
// INPUT: 2

// The struct is used before it is declared, and so are its fields.
static Packed global = Packed(1, 2);

struct Packed {
    __init(int low, int high) { bits = low | high << 8; }
    __init() { bits = 0x0707; }
    property int low { get { return bits & 0xff; } set { bits = bits & ~0xff | newValue & 0xff; } }
    property both: int2 { get { return int2(low, this[1]); } set(pair) { bits = pair.x | pair.y << 8; } }
    __subscript(int index) -> int {
        get { return bits >> 8 * index & 0xff; }
        set { bits = bits & ~(0xff << 8 * index) | newValue << 8 * index; }
    }
    __subscript(int index, int bit) -> bool { get { return (this[index] >> bit & 1) != 0; } }
    int operator()(int factor) { return low * factor; }
    int bits;
}
Packed operator+(Packed a, Packed b) { return Packed(a.low + b.low, a[1] + b[1]); }
Packed operator-(Packed a) { return Packed(a[1], a.low); }

struct Defaults { int given; int filled = 7; float2 pair = float2(1, 2); }
struct Empty { static int answer() { return 42; } }
struct Fields { uint low : 4; int middle : 6; }
enum Color { Red, Green = 5, Blue }
[Flags] enum Access { Read, Write, Run }

void triple(inout int value) { value *= 3; }

[numthreads(1, 1, 1)]
void main() {
    let two = inputs[0];
    var packed = Packed(two, 9);
    packed.low += 3;
    triple(packed.low);
    put(packed.bits);                               // OUTPUT: 0x090f
    var index = 1;
    packed[index++] -= 1;
    packed.both.x = 4;
    put(int3(packed.both, index));                  // OUTPUT: 4 8 2
    put(int3(int(packed[1, 3]), int(packed[1, 2]), packed(10))); // OUTPUT: 1 0 40
    put((-(packed + global) + Packed()).both);      // OUTPUT: 17 12

    Defaults some = { two };
    put(int3(some.given, some.filled, int(some.pair.y)));   // OUTPUT: 2 7 2
    put(Defaults(1, two).filled + Empty.answer());  // OUTPUT: 44
    Fields fields = {};
    fields.low = uint(17 + two);
    fields.middle = -two;
    put(int2(fields.low, fields.middle));           // OUTPUT: 3 -2
    put(int3(int(Color.Blue), int(Color(3 + two) == Color.Green), int(Access.Read | Access.Run))); // OUTPUT: 6 1 5
}
