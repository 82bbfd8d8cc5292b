#version 150
#extension GL_ARB_tessellation_shader : require
layout(quads, fractional_odd_spacing, cw) in;
void main() { gl_Position = vec4(gl_TessCoord, 1.0); }
