#version 330
// FLAGS: --target-env=opengl
#extension GL_ARB_explicit_uniform_location : require
layout(location = 5) uniform vec4 tint;
layout(location = 0) out vec4 color;
void main() { color = tint; }
