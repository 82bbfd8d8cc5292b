#version 450
uniform float gl_CullDistance[3]; //~ ERROR E0401 redeclaration cannot
void main() {}
