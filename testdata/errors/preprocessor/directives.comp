#version 450
#extension GL_EXT_no_such_thing : enable //~ WARNING 0108 GL_EXT_no_such_thing
#define WIDTH 4
#define WIDTH 8 //~ ERROR E0103 WIDTH
#defin HEIGHT 4 //~ ERROR E0101

void main() {}
