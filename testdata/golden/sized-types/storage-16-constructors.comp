// Constructors that drop or repeat components of a storage-only type need no arithmetic capability.
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { f16vec4 halves; i16vec4 shorts; vec2 floats; ivec3 ints; };

void main() {
    floats = vec2(halves);
    ints = ivec3(shorts);
    halves = f16vec4(floats.y);
}
