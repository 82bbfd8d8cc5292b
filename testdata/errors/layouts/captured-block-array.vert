// The third element of `trails` goes to buffer 2, where `age` is.
#version 450
layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out Trail { vec4 point; } trails[3];
layout(location = 3, xfb_buffer = 2, xfb_offset = 12) out float age; //~ ERROR E0603 captured bytes
layout(location = 4, xfb_buffer = 3, xfb_offset = 12) out float mass;
void main() {}
