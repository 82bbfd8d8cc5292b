#version 310 es
layout(early_fragment_tests) in;
void main() { gl_FragDepth = 0.5; } //~ ERROR E0301 `early_fragment_tests`
