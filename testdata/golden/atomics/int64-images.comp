#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_image_int64 : require
layout(binding = 0, r64ui) uniform u64image2D visibility;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID);
    imageAtomicMax(visibility, at, imageLoad(visibility, at + 1).x);
}
