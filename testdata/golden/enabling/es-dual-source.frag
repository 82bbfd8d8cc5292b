#version 310 es
#extension GL_EXT_blend_func_extended : require
layout(location = 0) out highp int sources;
void main() { sources = gl_MaxDualSourceDrawBuffersEXT; }
