#version 450
// For SPIR-V, each of these gives nothing that the version lacks. Shaders still name them.
#extension GL_3DL_array_objects : require
#extension GL_ARB_draw_instanced : require
#extension GL_ARB_fragment_coord_conventions : require
#extension GL_ARB_shader_texture_lod : require
#extension GL_ARB_texture_rectangle : require
#extension GL_ARB_uniform_buffer_object : require
#extension GL_EXT_draw_instanced : require
#extension GL_EXT_texture_array : require
layout(location = 0) out vec4 color;
void main() { color = gl_FragCoord; }
