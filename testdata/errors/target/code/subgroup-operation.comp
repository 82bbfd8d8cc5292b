#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(capabilities = [61], id = 333) bool elect(uint scope);
layout(binding = 0) buffer Out { bool is_first; };
void main() { is_first = elect(3u); } //~ ERROR E0303 subgroup operation 1.3
