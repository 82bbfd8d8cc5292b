#version 410
// FLAGS: --target-env=opengl
#extension GL_ARB_shader_atomic_counters : require
#extension GL_ARB_shading_language_420pack : require
layout(binding = 0) uniform atomic_uint fragments;
layout(location = 0) out uint ticket;
void main() { ticket = atomicCounterIncrement(fragments); }
