#version 120
// NOT FOR VULKAN: subtract 0.5
#extension GL_ARB_fragment_coord_conventions : require
layout(pixel_center_integer) in vec4 gl_FragCoord;
void main() { gl_FragColor = gl_FragCoord; }
