#version 450
#extension GL_ARB_shading_language_include : require
#include "arb-include.glsl"
void main() { total = 7u; }
