#version 430
#extension GL_ARB_shader_texture_image_samples : require
layout(binding = 0) uniform sampler2DMS scene;
layout(location = 0) out int count;
void main() { count = textureSamples(scene); }
