#version 450
#include <size.glsl>

layout(binding = 0) buffer Values { uint values[]; };

void main() { values[gl_GlobalInvocationID.x] = VALUE; }
