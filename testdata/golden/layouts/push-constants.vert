#version 450
layout(push_constant) uniform Draw { layout(offset = 16) mat4 model; float fades[3]; bool mirrored; } draw;
layout(location = 0) in vec3 position;

void main() { gl_Position = draw.model * vec4(draw.mirrored ? -position : position, draw.fades[2]); }
