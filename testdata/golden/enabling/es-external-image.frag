#version 310 es
// From ES 3.0 on, only the second gives the type.
#extension GL_OES_EGL_image_external : require
#extension GL_OES_EGL_image_external_essl3 : require
layout(binding = 0) uniform samplerExternalOES camera;
void main() {}
