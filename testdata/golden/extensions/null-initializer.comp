#version 450
#extension GL_EXT_null_initializer : require
shared uint histogram[16] = {};
layout(binding = 0) buffer Result { uint result; };

void main() { result = atomicAdd(histogram[gl_LocalInvocationIndex], 1u); }
