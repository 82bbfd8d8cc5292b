// A function from a later version.
#version 450
layout(location = 0) out float draw;

void main() { draw = float(gl_DrawID); } //~ ERROR E0301 460
