#version 450
float clipped(float x) { // Return a value on each path.
    if (x > 0.0) return x;
}
void main() { gl_FragDepth = clipped(gl_FragCoord.z); }
