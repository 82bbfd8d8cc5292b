void each_of<each T>(expand each T values) {}   //~ ERROR E0305 generics

[numthreads(1, 1, 1)]
void main() { each_of(1, 2.0); }
