#version 450
void main() {
    float depth;
    gl_FragDepth = depth; // Give it a value first.
}
