// Accessors and operators are calls, whose operands must still be evaluated once, and taken by value.
import buffers;
// INPUT: 3

static int trace = 0;
int note(int digit) { trace = trace * 10 + digit; return digit; }
void flush() { put(trace); trace = 0; }

struct Point {
    int2 at;
    [mutating] void shift() { at += 1; }
}
struct Path {
    Point points[2];
    __subscript(int index) -> Point {
        get { return points[index]; }
        set { note(9); points[index] = newValue; }
    }
    property Point last { get { return points[1]; } set { points[1] = newValue; } }
}
void twice(inout int a, out int b) { b = a; a *= 2; }

[numthreads(1, 1, 1)]
void main() {
    var three = inputs[0];
    Path path = {};
    path[note(1)].at.y += three;
    flush();                                    // OUTPUT: 19
    path.last.shift();
    path[0].shift();
    flush();                                    // OUTPUT: 9
    put(int4(path.points[0].at, path.last.at)); // OUTPUT: 1 1 1 4
    twice(path.last.at.y, path.points[0].at.x);
    put(int2(path.last.at.y, path.points[0].at.x)); // OUTPUT: 8 4

    // `let` takes the value that its initializer has then.
    let before = three;
    let copy = path;
    let field = path.points[1].at;
    three++;
    path.points[1].shift();
    put(int3(before, copy.last.at.x, field.x)); // OUTPUT: 3 1 1
    put(int2(three++, three++));                // OUTPUT: 4 5
    put(max(three, three = 2));                 // OUTPUT: 6

    if (note(1) == 2 && note(3) == 3 || note(4) == 4 || note(5) == 5) note(three == 2 ? note(6) : note(7));
    flush();                                    // OUTPUT: 1466

    float angle = three - 2, cosine;
    sincos(angle, angle, cosine);
    put(float2(angle, cosine));                 // OUTPUT: 0.0 1.0
}
