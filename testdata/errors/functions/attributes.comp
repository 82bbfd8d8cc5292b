// Attributes that are unknown, misplaced or out of range.
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { int n; };

void main() {
    [[unrol]] while (n > 9) n--; //~ WARNING W0608 `unrol`
    [[unroll]] if (n > 5) n--; //~ WARNING W0608 effect
    [[dependency_length(0)]] while (n > 0) n--; //~ ERROR E0608 least
}
