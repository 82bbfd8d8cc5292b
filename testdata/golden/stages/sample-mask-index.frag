// The sample masks take a variable index although they have no size.
#version 450
layout(push_constant) uniform Push { int word; };

void main() { gl_SampleMask[word] = gl_SampleMaskIn[word] & 5; }
