import buffers;
// INPUT: 3

interface IShape {
    static const int CORNERS;
    __init(int size);
    int area();
    [mutating] void grow();
    int described() { return CORNERS * 1000 + area(); }
}
interface ISolid : IShape { property int height { get; } }

struct Square : IShape {
    static const int CORNERS = 4;
    int side;
    __init(int size) { side = size; }
    int area() { return side * side; }
    [mutating] void grow() { side++; }
}
struct Cube : ISolid {
    static const int CORNERS = 8;
    int edge;
    __init(int size) { edge = size; }
    property int height { get { return edge; } }
    int area() { return 6 * edge * edge; }
    [mutating] void grow() { edge *= 2; }
    override int described() { return -1; }
}

int grown<S : IShape>(int size) { var shape = S(size); shape.grow(); return shape.described(); }
int measure(IShape shape) { return shape.area(); }
int slenderness<S : ISolid>(S solid) { return solid.area() / solid.height; }

interface ISource {
    associatedtype Item : IArithmetic;
    Item at(int index);
}
struct Evens : ISource { typealias Item = int; int at(int index) { return 2 * index; } }
struct Halves : ISource { typealias Item = float; float at(int index) { return index / 2.0; } }
S.Item two_of<S : ISource>(S source, int index) { return source.at(index) + source.at(index + 1); }

interface IDigits { int digits(); }
extension int : IDigits { int digits() { return this < 10 ? 1 : 2; } }
extension Square : IDigits { int digits() { return area().digits(); } }
extension<S : IShape> S { int doubled() { return 2 * this.area(); } }
extension float2 { float across() { return this.x - this.y; } }
int both<T>(T value) where T : IShape, IDigits { return value.area() * 10 + value.digits(); }

[numthreads(1, 1, 1)]
void main() {
    let three = inputs[0];
    put(int2(grown<Square>(three), grown<Cube>(three)));        // OUTPUT: 4016 -1
    put(int2(measure(Square(three)), measure(Cube(three))));    // OUTPUT: 9 54
    put(slenderness(Cube(three)));                              // OUTPUT: 18
    put(two_of(Evens(), three));                                // OUTPUT: 14
    put(two_of(Halves(), three));                               // OUTPUT: 3.5
    put(int3(three.digits(), Cube(1).doubled(), both(Square(three + 1)))); // OUTPUT: 1 12 162
    put(float2(three, 0.5).across());                           // OUTPUT: 2.5
}
