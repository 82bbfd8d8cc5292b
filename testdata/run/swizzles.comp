#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

// INPUT: 1
void exchange(inout ivec2 pair) { pair = pair.yx; }

void main() {
    ivec4 v = ivec4(1, 2, 3, 4);
    v.wx = ivec2(8, 9);
    put(v);                                 // OUTPUT: 9 2 3 8
    v.xy = v.yx;
    put(v);                                 // OUTPUT: 2 9 3 8
    v.wzy.xz += ivec2(10, 20);
    put(v);                                 // OUTPUT: 2 29 3 18
    exchange(v.zx);
    put(v);                                 // OUTPUT: 3 29 2 18
    v[inputs[0]] = 0;
    v.zw--;
    put(v);                                 // OUTPUT: 3 0 1 17
    put(v.wzx[inputs[0]]);                  // OUTPUT: 1
    put(inputs[0].xx);                      // OUTPUT: 1 1
}
