#version 450
#extension GL_NV_desktop_lowp_mediump : require
layout(location = 0) in mediump vec4 tint;
layout(location = 0) out lowp vec4 color;
void main() { color = tint * tint; }
