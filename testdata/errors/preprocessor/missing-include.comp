#version 450
#extension GL_GOOGLE_include_directive : require
#include "absent.glsl" //~ ERROR E0106 absent.glsl

void main() {}
