int deeper<let N : int>() { return deeper<N + 1>(); }       //~ ERROR limit 256

[numthreads(1, 1, 1)]
void main() { deeper<0>(); }
