import modules.hen;                             //~ ERROR E0405 itself
// The error is on the same line of `egg.slang`, which closes the cycle.

[numthreads(1, 1, 1)]
void main() {}
