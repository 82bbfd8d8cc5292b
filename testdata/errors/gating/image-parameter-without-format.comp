#version 450
layout(binding = 0, r32f) uniform image2D heights;
void clear(writeonly image2D image) { imageStore(image, ivec2(0), vec4(0)); }
int width(image2D image) { return imageSize(image).x; }
void main() {
    clear(heights);
    width(heights); //~ ERROR E0300 `writeonly` GL_EXT_shader_image_load_formatted
}
