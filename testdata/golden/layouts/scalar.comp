#version 450
#extension GL_EXT_scalar_block_layout : require
struct Vertex { vec3 position; vec3 normal; vec2 uv; };
layout(scalar, binding = 0) buffer Mesh { float scale; mat3 basis; double area; Vertex vertices[]; };
layout(std430, binding = 1) uniform Weights { float weights[4]; };

void main() { vertices[gl_GlobalInvocationID.x].position *= basis * scale * weights[3]; }
