// Names of the wrong kind, initializers that are missing or forbidden, and a size past a device's limit.
#version 450
layout(local_size_z = 65) in; //~ ERROR E0607 gl_MaxComputeWorkGroupSize
const int unset; //~ ERROR E0606 `const`
shared int preset = 1; //~ ERROR E0606 shared

void main() {
    int number = 0;
    number(); //~ ERROR E0402 `number`
}
