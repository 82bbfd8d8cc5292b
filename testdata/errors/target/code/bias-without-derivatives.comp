#version 450
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Out { vec4 texel; };
vec4 blurred() { return texture(picture, vec2(0.5), 2.0); } //~ ERROR E0302 implicit level
void main() { texel = blurred(); }
