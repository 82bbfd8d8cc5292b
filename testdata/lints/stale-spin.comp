#version 450
layout(binding = 0) buffer Flags { uint ready, result; };
void main() {
    while (ready != 1) {} // Read it with an atomic.
    result = 2;
}
