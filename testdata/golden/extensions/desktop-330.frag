// Parts of later versions as extensions to GLSL 3.30.
#version 330
#extension GL_ARB_separate_shader_objects : require
#extension GL_ARB_shading_language_420pack : require
#extension GL_ARB_texture_gather : require
#extension GL_ARB_texture_query_lod : require
#extension GL_ARB_texture_cube_map_array : require
#extension GL_ARB_derivative_control : require
#extension GL_ARB_shading_language_packing : require
#extension GL_ARB_sample_shading : require
#extension GL_ARB_shader_image_load_store : require
#extension GL_ARB_gpu_shader_fp64 : require
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform samplerCubeArray probes;
layout(binding = 2, r32ui) uniform uimage2D packed_uvs;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = textureGather(albedo, uv) + texture(probes, vec4(uv, textureQueryLOD(albedo, uv)));
    imageStore(packed_uvs, ivec2(gl_SampleID), uvec4(packHalf2x16(uv)));
    gl_FragDepth = float(double(uv.x) / 3.0lf);
}
