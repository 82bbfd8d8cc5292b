#version 310 es
#extension GL_OVR_multiview2 : require
layout(location = 0) out highp uint eye;
void main() { eye = gl_ViewID_OVR; }
