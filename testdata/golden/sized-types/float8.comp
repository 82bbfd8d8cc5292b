// Floats of 8 bits and bfloat16: constants, conversions, saturation and bit casts.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data {
    floate4m3_t fine, rounded_fine;
    floate5m2_t coarse, rounded_coarse;
    bfloat16_t brain, rounded_brain;
    fe4m3vec4 packed;
    vec4 wide;
    uint8_t bits;
};

void main() {
    rounded_fine = floate4m3_t(2.75);
    rounded_coarse = floate5m2_t(-1.75);
    rounded_brain = bfloat16_t(3.140625);
    wide = vec4(packed) * float(brain);
    saturatedConvertEXT(fine, wide.x);
    bits = floate5m2BitsToUintEXT(coarse);
}
