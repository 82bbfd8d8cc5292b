#version 450
#extension GL_GOOGLE_include_directive : require
#define LIGHT_COUNT 3
#include "lights.glsl"
#include "lights.glsl"

layout(location = 0) in vec3 normal;
layout(location = 0) out float brightness;

void main() { brightness = lambert(lights[2], normal); }
