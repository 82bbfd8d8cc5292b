#version 450
#extension GL_EXT_no_such_thing : require //~ ERROR E0108 GL_EXT_no_such_thing

void main() {}
