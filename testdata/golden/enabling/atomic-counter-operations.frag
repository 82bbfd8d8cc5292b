#version 450
// FLAGS: --target-env=opengl
#extension GL_ARB_shader_atomic_counter_ops : require
layout(binding = 0) uniform atomic_uint bytes;
layout(location = 0) out uvec2 before;
void main() { before = uvec2(atomicCounterAddARB(bytes, 12u), atomicCounterMaxARB(bytes, 64u)); }
