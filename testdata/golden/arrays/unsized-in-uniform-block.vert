#version 450
#extension GL_EXT_uniform_buffer_unsized_array : require
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform Points { vec4 points[]; };
layout(binding = 1) uniform sampler2D heights[];
void main() { gl_Position = textureLod(heights[gl_InstanceIndex], points[gl_VertexIndex].xy, 0.0); }
