#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) in f16vec4 tint;
layout(location = 1) flat in uint16_t shade;
layout(location = 0) out f16vec4 color;

void main() { color = tint * float16_t(shade); }
