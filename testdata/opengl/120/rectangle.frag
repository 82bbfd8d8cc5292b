#version 120
// NOT FOR VULKAN: rectangle texture
#extension GL_ARB_texture_rectangle : require
uniform sampler2DRect screen;
void main() { gl_FragColor = texture2DRect(screen, gl_FragCoord.xy) * abs(-1); }
