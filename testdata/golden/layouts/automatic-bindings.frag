// FLAGS: -fauto-bind-uniforms -fauto-map-locations
#version 450
layout(binding = 1) uniform sampler2D albedo;
uniform sampler2D detail;
uniform Tint { vec4 tint; };
in vec2 uv;
in vec2 detail_uv;
out vec4 color;

void main() { color = texture(albedo, uv) * texture(detail, detail_uv) * tint; }
