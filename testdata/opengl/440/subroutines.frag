#version 440
// NOT FOR VULKAN: cannot be compiled to SPIR-V
#extension GL_ARB_shader_subroutine : require
subroutine vec4 Shade(float light);
layout(index = 7) subroutine(Shade) vec4 grey(float light) { return vec4(light); }
layout(location = 0) subroutine uniform Shade shade;
subroutine uniform Shade layers[2];
out vec4 color;
void main() { color = shade(1) + layers[layers.length() - 1](0.5) + grey(0.0); }
