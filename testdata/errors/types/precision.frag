// In an ES fragment shader, `float` has no default precision, and `bool` never has any.
#version 310 es
layout(location = 0) out float shade; //~ ERROR E0605 float
highp bool is_lit; //~ ERROR E0605 bool

void main() {}
