#version 450

void main() {
    int64_t wide; //~ ERROR E0300 GL_EXT_shader_explicit_arithmetic_types_int64
}
