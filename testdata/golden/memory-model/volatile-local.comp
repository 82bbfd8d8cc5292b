#version 450
layout(binding = 0) buffer Data { float a, b; };
void main() {
    volatile float sum = a + b;
    b = sum - a;
}
