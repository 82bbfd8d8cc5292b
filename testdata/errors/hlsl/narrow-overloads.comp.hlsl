// Only a narrow name that differs makes another overload.
typedef min16float2 Pair;
int kind(float2 x) { return 0; }
int kind(min16float2 x) { return 1; }
int kind(Pair x) { return 2; } //~ ERROR E0401 already defined
[numthreads(1, 1, 1)] void main() { kind(float2(1, 2)); }
