// FLAGS: --target-env=opengl
#version 450
#extension GL_ARB_bindless_texture : require //~ ERROR E0303 `GL_ARB_bindless_texture`
void main() {}
