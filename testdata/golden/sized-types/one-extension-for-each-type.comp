#version 450
// FLAGS: --target-env=vulkan1.2
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int32 : require
#extension GL_EXT_shader_explicit_arithmetic_types_float32 : require
#extension GL_EXT_shader_explicit_arithmetic_types_float64 : require
layout(binding = 0) buffer Data { i8vec2 bytes; u16vec2 shorts; i32vec2 words; f32vec2 singles; f64vec2 doubles; };
void main() {
    bytes *= bytes;
    shorts += u16vec2(3us);
    words -= words.yx;
    singles *= singles;
    doubles /= doubles.yx;
}
