#version 450
layout(binding = 0) buffer Folded {
    int quotient, remainder, shifted, wrapped, chosen;
    uint logical_shift, complement, literals;
    ivec3 vector;
};

void main() {
    quotient = -7 / 2;
    remainder = 17 % 5;
    shifted = -16 >> 2;
    wrapped = 0x7fffffff + 1;
    chosen = (3 > 2 ^^ false) && ivec2(1, 2) != ivec2(1, 3) ? 10 : 20;
    logical_shift = 0x80000000u >> 31;
    complement = ~0x0fu & 0xffu | 1u;
    literals = 010u + 0x10u + 10u;
    vector = ivec3(1, 2, 3).zyx * 2 - abs(ivec3(-1));
}
