#version 450
layout(constant_id = 0) const int WIDTH = 4;
struct Extent { int width; int height; };
const ivec2 VECTOR = ivec2(WIDTH, 1);
const int ARRAY[2] = int[](WIDTH, 1); //~ ERROR E0300 GL_EXT_spec_constant_composites
const Extent STRUCT = Extent(WIDTH, 1); //~ ERROR E0300 GL_EXT_spec_constant_composites
void main() {}
