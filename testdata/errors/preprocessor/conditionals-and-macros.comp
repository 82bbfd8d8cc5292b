// Malformed conditions, calls of macros and pragmas.
#version 450
#define PAIR(a, b) a + b
#if 1 / 0 //~ ERROR E0102 zero
#endif
#endif //~ ERROR E0102 #endif
#pragma shader_stage(kitchen) //~ ERROR E0109
PAIR(1) //~ ERROR E0104 `PAIR`

void main() {}
