#version 430
#extension GL_ARB_enhanced_layouts : require
const int FIRST = 2;
layout(location = FIRST + 1, component = 2) out vec2 uv;
layout(binding = 0, std140) uniform Frame { layout(offset = 32) vec2 jitter; };
void main() { uv = jitter; }
