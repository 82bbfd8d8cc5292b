#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2D terrain;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    if (!sparseTexelsResidentARB(sparseTextureARB(terrain, uv, color))) sparseTextureClampARB(terrain, uv, 4.0, color);
}
