// A comment.
#version 300 es //~ ERROR E0107 first line
void main() {}
