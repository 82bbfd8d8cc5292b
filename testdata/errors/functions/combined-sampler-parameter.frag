// Samplers cannot be combined automatically across a call.
// FLAGS: -fauto-combined-image-sampler
#version 450
void shade(sampler filtering) {} //~ ERROR E0001 sampler

void main() {}
