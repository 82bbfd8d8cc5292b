#version 450
precision highp float;
precision highp int;
layout(location = 0) in mediump vec3 base;
layout(location = 1) in vec3 glow;
layout(location = 0) out mediump vec3 color;

mediump vec3 squared(mediump vec3 value) { return value * value; }

void main() { color = squared(base) + glow; }
