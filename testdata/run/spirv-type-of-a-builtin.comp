#version 450
// A `spirv_type` that spells `ivec2` must share its declaration.
#extension GL_EXT_spirv_intrinsics : require
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"
// INPUT: 6 -8
spirv_instruction(id = 80) spirv_type(id = 23, int, 2) join(int x, int y);
spirv_instruction(id = 81) int take(spirv_type(id = 23, int, 2) vector, spirv_literal int index);

void main() {
    put(ivec2(take(join(inputs[0], inputs[1]), 1), 3)); // OUTPUT: -8 3
}
