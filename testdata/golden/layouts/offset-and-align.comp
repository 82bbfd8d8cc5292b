#version 450
layout(std430, binding = 0) buffer Sparse {
    layout(offset = 8) float first;
    layout(align = 32) vec2 aligned;
    layout(offset = 68, align = 16) float both;
    float next;
};
layout(std140, align = 64, binding = 1) uniform Lines { float a; float b; layout(align = 4) float c; };

void main() { next = a + b + c; }
