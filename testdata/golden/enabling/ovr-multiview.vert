#version 310 es
#extension GL_OVR_multiview : require
layout(num_views = 2) in;
void main() { gl_Position = vec4(gl_ViewID_OVR); }
