#version 310 es
#extension GL_EXT_frag_depth : require
void main() { gl_FragDepthEXT = 0.25; }
