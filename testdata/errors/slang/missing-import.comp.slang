import modules.absent;                          //~ ERROR E0405 `modules/absent.slang`

[numthreads(1, 1, 1)]
void main() {}
