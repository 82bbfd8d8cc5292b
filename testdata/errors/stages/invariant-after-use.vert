// A real use still forbids a later `invariant`, also after an earlier one.
#version 450
invariant gl_Position;

void main() { gl_Position = vec4(0); }

invariant gl_Position; //~ ERROR E0600 before
