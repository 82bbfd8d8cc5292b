#version 150
#extension GL_ARB_arrays_of_arrays : require
#extension GL_ARB_texture_query_levels : require
#extension GL_ARB_cull_distance : require
#extension GL_ARB_fragment_layer_viewport : require
#extension GL_AMD_conservative_depth : require
#extension GL_MESA_shader_integer_functions : require
#extension GL_EXT_shader_samples_identical : require
#extension GL_ARB_shading_language_420pack : require
#define SUM(a, b) a + \
    b
layout(depth_less) out float gl_FragDepth;
uniform sampler2D picture;
uniform sampler2DMS samples;
void main() {
    uint grid[2][2];
    grid[1][0] = SUM(bitCount(gl_Layer), textureQueryLevels(picture));
    gl_FragDepth = textureSamplesIdenticalEXT(samples, ivec2(0)) ? gl_CullDistance[0] : grid[1][0];
}
