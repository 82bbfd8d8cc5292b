#version 310 es
#extension GL_EXT_conservative_depth : require
layout(depth_less) out highp float gl_FragDepth;
void main() { gl_FragDepth = 0.25; }
