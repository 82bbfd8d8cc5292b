struct Box<T> { T held; }
int deeper<T>(T value) { return deeper(Box<T>(value)); }    //~ ERROR limit 64

[numthreads(1, 1, 1)]
void main() { deeper(1); }
