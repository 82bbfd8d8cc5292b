#version 450
// Within one declaration the last value counts.
layout(vertices = 3, vertices = 4) out;
void main() { gl_TessLevelOuter[0] = 2.0; }
