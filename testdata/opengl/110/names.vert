#version 110
#extension GL_ARB_draw_instanced : require
struct Outer { struct Inner { float x; } inner; };
float twice;
float twice(float x) { return 2.0 * x; }
void main() {
    float sin = twice(twice);
    Inner inner = Inner(sin(sin));
    gl_Position = ftransform() + noise4(inner.x) * float(gl_InstanceIDARB);
}
