#version 450
const int LAST = (1, 2); //~ ERROR E0507 `const`
shared float sums[(3, 4)]; //~ ERROR E0507 size array
void main() {}
