// There is no such version.
#version 455 //~ ERROR E0107 455

void main() {}
