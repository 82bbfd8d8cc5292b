// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_NV_viewport_array2 : require
layout(vertices = 3) out;
void main() { gl_Layer = 1; } //~ ERROR E0302 writing layer
