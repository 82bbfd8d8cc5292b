#version 450
#extension GL_GOOGLE_cpp_style_line_directive : require
layout(binding = 0) buffer Out { int line; };
#line 40 "template.glsl"
void main() { line = __LINE__; }
