#version 450
struct Item { bool flag; int values[2]; vec2 point; };
layout(std430, binding = 0) buffer Output { Item tight; bool others[2]; };
layout(std140, binding = 1) readonly buffer Input { Item padded; };
shared Item staged;

// Any word but zero is true. The 9s are padding.
// INPUT: 1 9 9 9   10 9 9 9   20 9 9 9   1.5 2.5 9 9   7
layout(std430, binding = 1) readonly buffer Alias { layout(offset = 64) bool seven; };

void main() {
    staged = padded;
    Item local = staged;
    local.values[1] += 1;
    tight = local;                          // OUTPUT: 1 10 21 0 1.5 2.5
    others = bool[](!seven, seven == local.flag); // OUTPUT: 0 1
}
