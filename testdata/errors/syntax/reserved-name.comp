#version 450
int gl_Mine; //~ ERROR E0201 gl_Mine

void main() {}
