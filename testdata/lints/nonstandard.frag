#version 450
layout(binding = 0) flat uniform sampler2D picture; // Remove `flat`.
void main() {}
