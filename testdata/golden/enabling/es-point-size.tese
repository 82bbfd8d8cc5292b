#version 310 es
#extension GL_EXT_tessellation_shader : require
#extension GL_EXT_tessellation_point_size : require
layout(triangles, point_mode) in;
void main() { gl_PointSize = gl_TessCoord.x; }
