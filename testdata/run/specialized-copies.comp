#version 450
// An array whose length can be specialized is copied out of a block and into it, in a struct that has a `bool`.
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"
// INPUT: 10 20 30
layout(constant_id = 0) const int COUNT = 3;
struct Row { bool is_used; int cells[COUNT]; };
layout(binding = 2, std140) buffer Scratch { Row stored; };

void fill(out Row row) {
    row.is_used = true;
    for (int i = 0; i < COUNT; i++) row.cells[i] = inputs[i] + i;
}

void show(Row row) {
    put(row.is_used);
    for (int i = 0; i < COUNT; i++) put(row.cells[i]);
}

void main() {
    fill(stored);
    stored.cells[1]++;
    show(stored); // OUTPUT: 1 10 22 32
}
