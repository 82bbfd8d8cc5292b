#version 450
// FLAGS: --target-env=vulkan1.2
layout(binding = 0) buffer Side { uint weight; } sides[2];
layout(binding = 1) buffer Out { uint pick; uint result; };
void main() { result = (pick == 0u ? sides[0] : sides[1]).weight; }
