#version 460
#extension GL_EXT_spirv_intrinsics : require
layout(location = 0) in vec2 uv;
layout(location = 0) out float area;
void main() {
    spirv_decorate(42) float size = uv.x * uv.y;
    area = size;
}
