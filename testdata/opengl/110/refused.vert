#version 110
#define JOIN(a, b) a ## b //~ ERROR E0301 `##`
float centroid, invariant, highp;
uniform float scale = 1.0; //~ ERROR E0606 initializer
uniform sampler2DRect screen; //~ ERROR E0300 GL_ARB_texture_rectangle
float[2] pair(); //~ ERROR E0300 size type
//~^ ERROR E0300 array value
void main() {
    float f = 1; //~ ERROR E0301 implicitly
    mat2 m = mat2(mat3(f)); //~ ERROR E0301 matrix
    m = transpose(m); //~ ERROR E0301 `transpose`
    f = float(1u); //~ ERROR E0301 unsigned
    f = float(gl_VertexID); //~ ERROR E0301 `gl_VertexID`
    const float quiet = noise1(1.0); //~ ERROR E0300 `const`
}
