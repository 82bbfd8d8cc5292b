#version 450
#extension GL_NV_fragment_shader_barycentric : require
layout(location = 0) pervertexNV in float heights[];
layout(location = 0) out vec3 color;
void main() { color = gl_BaryCoordNV * heights[2] + gl_BaryCoordNoPerspNV; }
