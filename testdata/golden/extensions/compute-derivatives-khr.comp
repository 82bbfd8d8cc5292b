#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_KHR_compute_shader_derivatives : require
layout(local_size_x = 2, local_size_y = 2, derivative_group_quadsKHR) in;
layout(binding = 0) uniform sampler2D heights;
layout(binding = 1) buffer Out { float slopes[]; };
void main() { slopes[gl_LocalInvocationIndex] = dFdx(texture(heights, vec2(gl_LocalInvocationID.xy)).x); }
