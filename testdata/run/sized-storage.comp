#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Output { uint8_t bytes[4]; int16_t word; float16_t narrow; int widened[2]; };
layout(binding = 1) readonly buffer Input { i8vec2 pair; uint16_t large; };
// INPUT: 0xfffe05fd

void main() {
    bytes[1] = uint8_t(uint(large));
    bytes[3] = uint8_t(0x112u);             // OUTPUT: 0x1200fe00
    word = int16_t(int(pair.x));
    narrow = float16_t(float(int(pair.y))); // OUTPUT: 0x4500fffd
    widened[0] = int(pair.x);               // OUTPUT: -3
    widened[1] = int(uint(large));          // OUTPUT: 65534
}
