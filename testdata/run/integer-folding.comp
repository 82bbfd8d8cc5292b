#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// Each expression is computed twice: by the compiler, and by the device.
// INPUT: 0
#define BOTH(expression) { const int z = 0; put(expression); } { int z = inputs[0]; put(expression); }

void main() {
    BOTH((z + 17) / 5)                              // OUTPUT: 3 3
    BOTH((z + 17) % 5)                              // OUTPUT: 2 2
    BOTH((z - 16) >> 2)                             // OUTPUT: -4 -4
    BOTH(uint(z - 16) >> 28)                        // OUTPUT: 15 15
    BOTH(uint(z - 2) / 2u)                          // OUTPUT: 0x7fffffff 0x7fffffff
    BOTH(z + 0x7fffffff + 1)                        // OUTPUT: 0x80000000 0x80000000
    BOTH(z - 1 < 1)                                 // OUTPUT: 1 1
    BOTH(z - 1 < 1u)                                // OUTPUT: 0 0
    BOTH(z + 1 + 2 * 3 << 1 | 1 ^ 3 & 2)            // OUTPUT: 15 15
    BOTH(z + 10 - 3 - 2)                            // OUTPUT: 5 5
    BOTH(clamp(z - 5, -2, 2) * sign(z - 5))         // OUTPUT: 2 2
    BOTH(max(uint(z - 1), 1u))                      // OUTPUT: 0xffffffff 0xffffffff
}
