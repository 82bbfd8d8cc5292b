// A reference needs its definition only where it is followed.
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Unused;
layout(buffer_reference) buffer Used;
layout(push_constant) uniform Push { Unused unused; Used used; };

void main() { used.count = 1; } //~ ERROR `Used` defined
