// Samplers and images whose texels are 16-bit floats.
// FLAGS: --target-env=opengl
#version 450
#extension GL_AMD_gpu_shader_half_float : require
#extension GL_AMD_gpu_shader_half_float_fetch : require
layout(binding = 0) uniform f16sampler2D albedo;
layout(binding = 1, rgba16f) uniform f16image2D history;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() { color = vec4(texture(albedo, uv) + imageLoad(history, ivec2(1, 2))); }
