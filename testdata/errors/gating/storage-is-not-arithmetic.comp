#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float16_t a, b; float sum; };

void main() {
    sum = float(a) + float(b);
    sum = float(a + b); //~ ERROR E0300 GL_EXT_shader_explicit_arithmetic_types_float16
}
