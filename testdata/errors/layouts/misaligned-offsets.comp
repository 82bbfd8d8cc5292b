// A misaligned offset is a lint, but an error in push constants or if the block names its packing.
// FLAGS: -Wall
#version 450
layout(binding = 0) uniform Loose { float a; layout(offset = 8) vec3 b; }; //~ WARNING W0601 multiple 16
layout(binding = 1, std140) uniform Named { float c; layout(offset = 8) vec3 d; }; //~ ERROR E0601 multiple 16
layout(push_constant) uniform Push { float e; layout(offset = 4) vec2 f; }; //~ ERROR E0601 multiple 8

void main() {}
