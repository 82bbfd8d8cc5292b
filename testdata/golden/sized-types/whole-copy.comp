#version 460
// FLAGS: --target-env=vulkan1.3
// Copying a whole struct needs the capabilities for arithmetic on its narrow members.
#extension GL_EXT_shader_explicit_arithmetic_types : require
struct Weight { float16_t scale; uint8_t bits[4]; };
layout(binding = 0) buffer Weights { Weight from, to; };
void main() { to = from; }
