#version 310 es
#extension GL_KHR_blend_equation_advanced : require
layout(blend_support_multiply, blend_support_screen) out;
layout(location = 0) out highp vec4 color;
void main() { color = vec4(0.5); }
