#version 310 es
// For SPIR-V, each of these gives nothing that the version lacks. Shaders still name them.
#extension GL_EXT_shader_texture_lod : require
#extension GL_EXT_shadow_samplers : require
#extension GL_OES_standard_derivatives : require
#extension GL_OES_texture_3D : require
layout(location = 0) out highp vec4 color;
void main() { color = gl_FragCoord; }
