// A function that is called must be defined.
#version 450
void promised();

void main() { promised(); } //~ ERROR E0702 `promised`
