#version 450
// FLAGS: -finvert-y
layout(vertices = 1) out;
void main() { gl_out[gl_InvocationID].gl_Position = vec4(1.0, 2.0, 3.0, 4.0); }
