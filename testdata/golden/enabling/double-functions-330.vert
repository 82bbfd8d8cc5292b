#version 330
// The extension for doubles brings these functions itself, without GL_ARB_gpu_shader5.
#extension GL_ARB_gpu_shader_fp64 : require
layout(location = 0) in vec2 at;
void main() {
    int exponent;
    double fraction = frexp(fma(double(at.x), double(at.y), 1.0lf), exponent);
    gl_Position = vec4(ldexp(fraction, exponent - 1));
}
