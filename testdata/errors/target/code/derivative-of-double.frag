#version 450
layout(location = 0) flat in double height;
layout(location = 0) out float slope;
void main() { slope = float(dFdx(height)); } //~ ERROR E0303 `dFdx` `double`
