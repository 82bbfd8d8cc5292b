#version 400
#extension GL_ARB_vertex_attrib_64bit : require
layout(location = 0) in dvec2 position;
void main() { gl_Position = vec4(position, 0.0, 1.0); }
