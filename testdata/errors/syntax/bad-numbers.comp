// Numbers that are malformed.
#version 450
const int octal = 089; //~ ERROR E0100 089
const int hexadecimal = 0x; //~ ERROR E0100 0x

void main() {}
