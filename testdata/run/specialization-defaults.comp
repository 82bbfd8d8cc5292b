#version 450
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"

layout(constant_id = 0) const int COUNT = 3;
layout(constant_id = 1) const bool NEGATE = true;
const int TOTAL = COUNT * 2 + 1;
const ivec2 PAIR = ivec2(NEGATE ? -COUNT : COUNT, TOTAL);

void main() {
    int values[TOTAL];
    for (int i = 0; i < values.length(); ++i) values[i] = i * i;
    put(values[TOTAL - 1]);                 // OUTPUT: 36
    put(PAIR.yx);                           // OUTPUT: 7 -3
    put(uint(COUNT) << 2);                  // OUTPUT: 12
    put(COUNT * 0.5);                       // OUTPUT: 1.5
}
