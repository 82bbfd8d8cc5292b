#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e2m3 : require
#extension GL_EXT_float_mxint8 : require
#extension GL_EXT_float_ue8m0 : require
layout(binding = 0) buffer Data { u8vec3 packed; floatue8m0_t scale; floatmxint8_t weight; vec4 result; };
void main() { result = vec4(unpackFloat4xfe2m3EXT(packed)) * float(scale) * float(weight); }
