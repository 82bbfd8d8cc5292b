#version 450
// Generators write these on every block.
layout(binding = 0) highp writeonly buffer Out { float result; };
layout(binding = 1) mediump uniform Scale { float scale; };
layout(push_constant) restrict uniform Push { float bias; };
void main() { result = scale + bias; }
