#version 310 es
// Parts of ES 3.2 as extensions to ES 3.1.
#extension GL_OES_sample_variables : require
#extension GL_OES_shader_multisample_interpolation : require
#extension GL_OES_shader_image_atomic : require
#extension GL_OES_texture_storage_multisample_2d_array : require
#extension GL_EXT_texture_buffer : require
#extension GL_EXT_texture_cube_map_array : require
#extension GL_EXT_shader_io_blocks : require
#extension GL_EXT_gpu_shader5 : require
#extension GL_EXT_shader_implicit_conversions : require
#extension GL_EXT_shader_non_constant_global_initializers : require
precision highp float;
layout(binding = 0) uniform highp samplerBuffer table;
layout(binding = 1) uniform highp samplerCubeArray probes;
layout(binding = 2) uniform highp sampler2DMSArray layers;
layout(binding = 3, r32i) uniform highp iimage2D hits;
layout(location = 0) in Surface { vec4 normal; };
layout(location = 1) sample in float fade;
layout(location = 0) out vec4 color;
float strength = fade * 2;

void main() {
    color = fma(texelFetch(table, 1), texture(probes, normal), texelFetch(layers, ivec3(0), gl_SampleID));
    color.a = strength + imageAtomicAdd(hits, ivec2(0), 1);
}
