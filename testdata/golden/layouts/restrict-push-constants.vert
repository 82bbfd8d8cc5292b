#version 450
layout(push_constant) restrict uniform Push { vec4 corner; } push;
void main() { gl_Position = push.corner; }
