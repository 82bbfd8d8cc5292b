// Floats of 4 and 6 bits, which live packed in integers.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { vec4 wide; uint16_t nibbles; uint8_t byte; };

void main() {
    wide = vec4(unpackFloat4xfe2m1EXT(nibbles)) * float(bitcastExtractfe3m2EXT(byte, 2u));
}
