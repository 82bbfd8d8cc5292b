#version 450
#define SQUARE(x) ((x) * (x))
#define APPLY(f, x) f(x)
#define PASTE(a, b) a##b
#define FIELD(name) int PASTE(name, _total);
#define SUM3(a, b, c) \
    (a + b + c)
#define SEVEN 7
#define EMPTY

layout(binding = 0) buffer Totals { FIELD(red) FIELD(green) FIELD(blue) };

void main() {
    red_total = APPLY(SQUARE, 1 + 2) EMPTY;
    green_total = SUM3(SQUARE(2), max(3, 4), PASTE(SE, VEN));
#undef SQUARE
#define SQUARE 49
    blue_total = SQUARE;
}
