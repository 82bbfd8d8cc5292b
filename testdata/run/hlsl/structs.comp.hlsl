#include "buffers.hlsl"
// INPUT: 2

struct Complex {
    int real, imaginary;
    Complex operator+(Complex other) { Complex sum = { real + other.real, imaginary + other.imaginary }; return sum; }
    Complex operator*(Complex other) {
        Complex product = { real * other.real - imaginary * other.imaginary, real * other.imaginary + imaginary * other.real };
        return product;
    }
    bool operator<(Complex other) { return real < other.real; }
    int operator[](int index) { return index == 0 ? real : imaginary; }
    void conjugate();
};
void Complex::conjugate() { this.imaginary = -imaginary; }

struct Fields { uint low : 4; int middle : 6; uint high : 22; uint next : 1; };
struct Base { int id; int twice() { return 2 * id; } };
struct Derived : Base { int extra; int all_of_it() { return twice() + extra; } };
struct Empty { int answer() { return 42; } };
struct Around { int before; Empty nothing; int after; };
struct Mixed { int2 pair; float reals[2]; Complex number; };

namespace outer {
    static const int DEPTH = 1;
    namespace inner { static const int DEPTH = 2; int sum() { return DEPTH * 10 + outer::DEPTH; } }
    enum Plain { FIRST = 3, SECOND };
    enum class Scoped : uint { One = 1, Eight = One << 3 };
}

[numthreads(1, 1, 1)]
void main() {
    int two = inputs[0];
    Complex a = { 1, two }, b = { 3, 4 };
    Complex c = a + a * b;
    c.conjugate();
    put(int3(c[0], c[1], a < b));                       // OUTPUT: -4 -12 1

    // A field keeps its low bits, and a signed one spreads its sign when it is read.
    Fields fields = (Fields)0;
    fields.low = 17 + two;
    fields.middle = -two;
    fields.high = 5;
    fields.low += 14;
    put(int4(fields.low, fields.middle, fields.high, fields.next)); // OUTPUT: 1 -2 5 0
    put(int(sizeof(Fields)));                           // OUTPUT: 8

    Derived derived = { two, 5 };
    put(int2(derived.all_of_it(), ((Base)derived).id)); // OUTPUT: 9 2
    Around around = { two, 7 };
    put(around.nothing.answer() + around.after);        // OUTPUT: 49

    // A list is a row of scalars, whatever its braces and its parts.
    Mixed mixed = { 1, int3(two, 3, 4), { a } };
    put(float4(mixed.pair.y, mixed.reals[0], mixed.reals[1], mixed.number.imaginary)); // OUTPUT: 2.0 3.0 4.0 2.0
    int2 pairs[] = { mixed };
    put(pairs[1] + pairs[2]);                           // OUTPUT: 4 6
    Mixed filled = (Mixed)two;
    put(filled.reals[1] + filled.number.real);          // OUTPUT: 4.0

    put(int3(outer::inner::sum(), outer::SECOND, (int)outer::Scoped::Eight)); // OUTPUT: 21 4 8
}
