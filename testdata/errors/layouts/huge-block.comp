// Offsets are 32-bit numbers.
#version 450
layout(binding = 0) buffer Data { vec4 items[1 << 29]; int count; }; //~ ERROR E0002 limit

void main() { count = 1; }
