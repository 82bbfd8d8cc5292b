// FLAGS: -fentry-point=blurr
[numthreads(1, 1, 1)]
void blur() {}                                  //~ ERROR E0704 `blurr` `blur`