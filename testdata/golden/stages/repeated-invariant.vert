// Making a variable invariant is no use of it, so it can be done twice.
#version 450
layout(location = 0) out float height;
invariant gl_Position;
invariant height;
invariant gl_Position, height;

void main() {
    height = 2.0;
    gl_Position = vec4(0, height, 0, 1);
}
