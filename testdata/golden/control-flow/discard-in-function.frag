#version 450
layout(binding = 0) uniform sampler2D foliage;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec4 opaque_or_discard(vec4 texel) {
    if (texel.a >= 0.5) return texel;
    discard;
}

void main() { color = opaque_or_discard(texture(foliage, uv)); }
