#version 450
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) pervertexEXT in vec3 corners[];
layout(location = 0) out vec3 color;

void main() { color = corners[0] * gl_BaryCoordEXT.x + corners[2] * gl_BaryCoordNoPerspEXT.z; }
