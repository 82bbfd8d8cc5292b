// A reference that is used needs its definition.
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Unused;
layout(buffer_reference) buffer Used; //~ ERROR `Used`
layout(push_constant) uniform Push { Used used; };

void main() {}
