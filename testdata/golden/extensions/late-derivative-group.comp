// The group counts for the code before it too.
// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 4, local_size_y = 2) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Data { vec2 place; vec4 texel; };

void main() { texel = texture(picture, place); }

layout(derivative_group_quadsNV) in;
