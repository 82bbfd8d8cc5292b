#version 450
layout(location = 0) in mat4 model;
layout(location = 3) in vec4 position; //~ ERROR E0603
layout(constant_id = 1) const int FIRST = 1;
layout(constant_id = 1) const int SECOND = 2; //~ ERROR E0603

void main() {}
