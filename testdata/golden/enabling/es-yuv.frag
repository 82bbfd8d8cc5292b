#version 310 es
#extension GL_EXT_YUV_target : require
layout(binding = 0) uniform highp __samplerExternal2DY2YEXT video;
void main() {}
