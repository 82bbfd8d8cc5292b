// Before SPIR-V 1.4, an array of specialized length cannot leave a block as a whole.
#version 450
layout(constant_id = 0) const int TAPS = 3;
struct Kernel { float weights[TAPS]; };
layout(binding = 0) buffer Data { float result; Kernel kernel; };

float first(Kernel copy) { return copy.weights[0]; }

void main() { result = first(kernel); } //~ ERROR E0002 specialization 1.4 loop
