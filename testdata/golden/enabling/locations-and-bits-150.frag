#version 150
#extension GL_ARB_explicit_attrib_location : require
#extension GL_ARB_shader_bit_encoding : require
#extension GL_EXT_shader_integer_mix : require
layout(location = 1) out ivec2 bits;
void main() { bits = mix(floatBitsToInt(gl_FragCoord.xy), ivec2(-1), bvec2(gl_FrontFacing, false)); }
