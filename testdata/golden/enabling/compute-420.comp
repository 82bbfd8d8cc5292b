#version 420
#extension GL_ARB_compute_shader : require
#extension GL_ARB_shader_storage_buffer_object : require
#extension GL_ARB_shader_image_size : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { ivec2 sizes[]; };
layout(binding = 1, r32f) readonly uniform image2D heights;
void main() { sizes[gl_LocalInvocationIndex] = imageSize(heights); }
