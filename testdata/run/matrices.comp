#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 1 2 3 4
void put(mat2 m) { put(m[0]); put(m[1]); }

void main() {
    mat2 m = mat2(inputs[0], inputs[1], inputs[2], inputs[3]);
    put(m * vec2(1, 10));                   // OUTPUT: 31.0 42.0
    put(vec2(1, 10) * m);                   // OUTPUT: 21.0 43.0
    put(m * m);                             // OUTPUT: 7.0 10.0 15.0 22.0
    put(matrixCompMult(m, m));              // OUTPUT: 1.0 4.0 9.0 16.0
    put(10.0 - m);                          // OUTPUT: 9.0 8.0 7.0 6.0
    put(-transpose(m));                     // OUTPUT: -1.0 -3.0 -2.0 -4.0
    put(outerProduct(m[0], m[1]));          // OUTPUT: 3.0 6.0 4.0 8.0
    put(mat2(m[1][1]));                     // OUTPUT: 4.0 0.0 0.0 4.0
    put(mat3(m)[2].yz);                     // OUTPUT: 0.0 1.0
    put(determinant(m));                    // OUTPUT: -2.0

    vec2 v = vec2(1, 0);
    v *= m;
    put(v);                                 // OUTPUT: 1.0 3.0
    m *= mat2(0, 1, 1, 0);
    m++;
    put(m);                                 // OUTPUT: 4.0 5.0 2.0 3.0
}
