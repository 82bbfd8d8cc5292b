#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 4, derivative_group_linearNV) in;
layout(binding = 0) buffer Data { float values[]; };
void main() { values[gl_LocalInvocationIndex] = fwidth(values[gl_LocalInvocationIndex]); }
