#version 450
// FLAGS: --target-env=vulkan1.2
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Sphere { vec4 shape; };
layout(binding = 0) buffer Data { Sphere sphere; vec2 center; };
void main() { center = sphere.shape.xz; }
