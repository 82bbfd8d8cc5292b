#version 450
void main() {
    return;
    gl_FragDepth = 0.0; // Remove it, or put the jump under a condition.
}
