#version 460
layout(location = 0) in out vec2 uv; //~ ERROR E0600 `out`
layout(location = 1) in Surface { float gl_Roughness; } surface; //~ ERROR E0201 `gl_Roughness` `gl_`
const int one() { return 1; } //~ ERROR E0600 `const`
#extension GL_EXT_spirv_intrinsics : require
int negated(spirv_literal int value) { return -value; } //~ ERROR E0600 `spirv_literal`
void main() {}
