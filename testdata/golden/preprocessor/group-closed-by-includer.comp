#version 450
#extension GL_GOOGLE_include_directive : require
layout(binding = 0) buffer Out { int chosen; };
#include "open-group.glsl"
const int VALUE = 1;
#else
const int VALUE = 2;
#endif
void main() { chosen = VALUE; }
