#version 310 es
precision mediump float;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform highp sampler2D depth;
layout(binding = 2) uniform Params { highp float far; lowp vec3 tint; int steps; };
layout(location = 0) in highp vec2 uv;
layout(location = 1) in float shade;
layout(location = 0) out vec4 color;

void main() {
    highp float distance = texture(depth, uv).r * far;
    color = texture(albedo, uv) * (shade + shade);
    color.a = distance;
}
