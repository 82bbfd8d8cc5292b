import buffers;
// INPUT: 3

T larger<T : IComparable>(T a, T b) { return a < b ? b : a; }
T sum<T : IArithmetic, let N : int>(T items[N]) {
    var total = items[0];
    for (int i = 1; i < N; i++) total = total + items[i];
    return total;
}
func halve<T>(value: T) -> T where T : IFloat { return value / T(2.0); }
__generic<typename T> void swap(inout T a, inout T b) { let held = a; a = b; b = held; }

struct Ring<T, let N : int = 2> {
    T items[N];
    int next;
    static const int CAPACITY = N;
    [mutating] void push(T item) { items[next++ % N] = item; }
    Ring<T, N * 2> doubled() {
        Ring<T, N * 2> result;
        result.next = 0;
        for (int i = 0; i < N * 2; i++) result.push(items[i % N]);
        return result;
    }
}
typealias Pairs<T : __BuiltinArithmeticType> = Ring<vector<T, 2>, 3>;

struct Version : IComparable {
    int number;
    bool equals(Version other) { return number == other.number; }
    bool lessThan(Version other) { return number % 10 < other.number % 10; }
    bool lessThanOrEquals(Version other) { return !other.lessThan(this); }
}

[numthreads(1, 1, 1)]
void main() {
    let three = inputs[0];
    put(larger(three, -4));                             // OUTPUT: 3
    put(larger<uint>(three, uint(-4)));                 // OUTPUT: -4
    put(larger(Version(21), Version(three)).number);    // OUTPUT: 3
    float reals[] = { 0.5, 1, three };
    put(sum(reals));                                    // OUTPUT: 4.5
    put(halve(float2(three, 1)));                       // OUTPUT: 1.5 0.5
    swap(reals[0], reals[2]);
    put(reals[0] - reals[2]);                           // OUTPUT: 2.5

    Ring<int> ring = {};
    for (int i = 0; i < 3; i++) ring.push(three + i);
    let twice = ring.doubled();
    put(int4(twice.items[0], twice.items[3], sum(twice.items), twice.CAPACITY)); // OUTPUT: 5 4 18 4
    put(Pairs<int>.CAPACITY);                           // OUTPUT: 3
}
