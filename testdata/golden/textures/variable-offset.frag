#version 450
// FLAGS: --target-env=opengl
#extension GL_EXT_texture_offset_non_const : require
layout(binding = 0) uniform sampler2D atlas;
layout(location = 0) flat in ivec2 shift;
layout(location = 0) out vec4 color;
void main() { color = textureOffset(atlas, vec2(0.5), shift); }
