// FLAGS: --target-env=opengl
#version 450
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
layout(origin_upper_left) in vec4 gl_FragCoord; //~ ERROR E0401 redeclarations builtin
void main() {}
