#version 310 es
// SPIR-V has no builtin for a bounding box, and glslang's module is invalid once one is written.
#extension GL_EXT_tessellation_shader : require
#extension GL_EXT_primitive_bounding_box : require
#extension GL_OES_primitive_bounding_box : require
layout(vertices = 3) out;
void main() { gl_TessLevelInner[0] = 1.0; }
