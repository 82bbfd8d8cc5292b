// Each operation whose opcode depends on the sign, on unsigned operands alone.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer Data { uint a, b, quotient, remainder, shifted, truncated; bvec4 order; float real; uint64_t wide; };

void main() {
    quotient = a / b;
    remainder = a % b;
    shifted = a >> b;
    order = bvec4(a < b, a <= b, a > b, a >= b);
    truncated = uint(real) + bitfieldExtract(a, 2, 3);
    real = float(a);
    wide = uint64_t(b);
}
