#version 450
in vec2 uv; //~ ERROR E0602 location
uniform sampler2D albedo; //~ ERROR E0602 binding

void main() {}
