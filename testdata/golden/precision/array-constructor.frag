#version 460
// An element of a constructed array has the precision of the constructor's arguments.
layout(location = 0) in highp vec2 exact;
layout(location = 1) in mediump float rough;
layout(location = 0) out highp float product;
void main() { product = rough * float[](exact.x, exact.y)[1]; }
