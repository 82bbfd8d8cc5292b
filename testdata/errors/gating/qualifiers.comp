#version 450
layout(binding = 0) devicecoherent buffer Flags { uint flag; }; //~ ERROR E0300 GL_KHR_memory_scope_semantics
layout(binding = 1, scalar) buffer Points { vec3 points[]; }; //~ ERROR E0300 GL_EXT_scalar_block_layout

void main() {}
