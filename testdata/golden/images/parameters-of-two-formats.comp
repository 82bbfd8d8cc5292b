#version 450
#extension GL_EXT_shader_image_load_formatted : require
layout(binding = 0, rgba8) uniform image2D color;
layout(binding = 1, r32f) uniform image2D depth;
layout(binding = 2) buffer Data { ivec2 size; };

ivec2 half_size(readonly writeonly image2D image) { return imageSize(image) / 2; }

void main() {
    size = half_size(color) + half_size(depth);
}
