void main() {}                                  //~ ERROR numthreads
