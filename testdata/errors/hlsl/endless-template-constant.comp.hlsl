template <int N> struct Deeper { static const int value = Deeper<N + 1>::value; };  //~ ERROR limit

[numthreads(1, 1, 1)]
void main() { int sized[Deeper<0>::value]; }
