#version 450
// FLAGS: --target-env=vulkan1.2
// The half is only loaded and widened, so the device need not compute with halves.
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(binding = 0) buffer Data { bool has_weight; float widened; float16_t weights[]; };
void main() { widened = has_weight ? weights[gl_LocalInvocationIndex] : 1.0; }
