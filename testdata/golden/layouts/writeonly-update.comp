#version 450
layout(binding = 0) writeonly buffer Data { uint bits; };

void main() {
    bits |= 4u;
}
