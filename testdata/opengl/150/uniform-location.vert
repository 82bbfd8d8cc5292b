#version 150
#extension GL_ARB_explicit_attrib_location : require
#extension GL_ARB_explicit_uniform_location : require
layout(location = 1) uniform vec4 place;
void main() { gl_Position = place; }
