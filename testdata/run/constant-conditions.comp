#version 450
// The chosen operand of ?: runs, even if the condition and both values are known. The other does not.
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"
layout(binding = 2) buffer Scratch { mat2x4 grid; int count; };
struct Flag { bool is_set; };
const bool ON = true;

void main() {
    int a = 0, b = 0;
    ON ? (a = 11) : (b = 12);
    put(ivec2(a, b)); // OUTPUT: 11 0
    put(!ON ? (a = 13) : (b = 14)); // OUTPUT: 14
    put(ivec2(a, b)); // OUTPUT: 11 14
    put(ON ? (a = 15) : 16); // OUTPUT: 15
    put(a); // OUTPUT: 15

    count = 20;
    !ON ? Flag(true) : (count += 3, Flag(true));
    put(count); // OUTPUT: 23

    grid[1] = vec4(0.0);
    ON ? (grid[1].wzx.yx = vec2(1.0, 2.0)) : vec2(0.0);
    put(grid[1].zw); // OUTPUT: 1.0 2.0
}
