#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 loose;
invariant gl_Position;
precise gl_Position;

void main() {
    vec4 product = a * b;
    gl_Position = product + a;
    loose = a - b;
}
