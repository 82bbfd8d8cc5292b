// `?:` chooses between arrays of a specialized length.
#version 460
#include "buffers.glsl"
layout(constant_id = 0) const int COUNT = 2;
layout(binding = 2) buffer Scratch { int first[COUNT]; int second[COUNT]; };

void main() {
    first[1] = 5;
    second[1] = 7;
    put((inputs[0] > 0 ? first : second)[1]);
    put((inputs[1] > 0 ? first : second)[1]);
}
// INPUT: 1 0
// OUTPUT: 5 7
