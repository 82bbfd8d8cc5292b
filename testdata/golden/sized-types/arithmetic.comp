// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Values { int8_t tiny; u16vec3 words; f16mat2x3 basis; f16vec3 point; int64_t wide; uint32_t bits; };
layout(constant_id = 0) const int16_t BIAS = -3s;
layout(constant_id = 1) const uint64_t SALT = 0x123456789ul;

void main() {
    point = normalize(basis * point.xy);
    words = max(words, u16vec3(tiny + BIAS));
    wide = abs(wide) + pack64(i32vec2(bits, SALT));
    bits = packFloat2x16(point.xy) + pack32(unpack8(bits).wzyx);
}
