#version 450
layout(binding = 0, std431) buffer Misspelt { uint a; }; //~ ERROR E0601 std431
layout(binding = 1, std430) buffer Misaligned {
    layout(offset = 2) float b; //~ ERROR E0601
};

void main() {}
