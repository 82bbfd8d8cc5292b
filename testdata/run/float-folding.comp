#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// Each expression is computed twice: by the compiler, and by the device.
// INPUT: 0
#define BOTH(expression) { const float z = 0.0; put(expression); } { float z = inputs[0]; put(expression); }

void main() {
    BOTH(int(z - 2.75))                             // OUTPUT: -2 -2
    BOTH(floor(z - 2.5))                            // OUTPUT: -3.0 -3.0
    BOTH(fract(z - 2.25))                           // OUTPUT: 0.75 0.75
    BOTH(roundEven(z + 2.5))                        // OUTPUT: 2.0 2.0
    BOTH(mod(z - 1.0, 4.0))                         // OUTPUT: 3.0 3.0
    BOTH(step(1.0, z + 1.0))                        // OUTPUT: 1.0 1.0
    BOTH(smoothstep(0.0, 4.0, z + 1.0))             // OUTPUT: 0.15625 0.15625
    BOTH(mix(z + 2.0, 10.0, 0.25))                  // OUTPUT: 4.0 4.0
    BOTH(mix(vec2(z), vec2(1), bvec2(false, true))) // OUTPUT: 0.0 1.0 0.0 1.0
    BOTH(dot(vec3(z, 2, 3), vec3(4, 5, 6)))         // OUTPUT: 28.0 28.0
    BOTH(reflect(vec2(z + 1.0, -2), vec2(0, 1)))    // OUTPUT: 1.0 2.0 1.0 2.0
    BOTH(bool(z + 0.5))                             // OUTPUT: 1 1
}
