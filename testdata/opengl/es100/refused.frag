#version 100
precision mediump float;
#define TWO__WORDS 1 //~ ERROR E0301 `__`
int two__words; //~ ERROR E0301 `__`
int uint, layout, smooth, sample;
in vec4 modern; //~ ERROR E0301 global 300
varying ivec2 whole; //~ ERROR E0301 integers
varying struct Pair { float a; } pair; //~ ERROR E0301 struct
uniform Block { float b; }; //~ ERROR E0301 block
uniform lowp sampler3D volume; //~ ERROR E0300 GL_OES_texture_3D
uniform sampler2D picture;
float once(float x);
float once(float x); //~ ERROR E0301 prototype
float sin(float x) { return x; } //~ ERROR E0401 builtin
void main() {
    int i = 5 % 2; //~ ERROR E0301 `%`
    i <<= 1; //~ ERROR E0301 `<<=`
    i = ~i; //~ ERROR E0301 `~`
    float a[2], c[2];
    a = c; //~ ERROR E0301 array value
    i = a.length(); //~ ERROR E0301 length
    float f = 1.0f; //~ ERROR E0301 suffix
    f = 1; //~ ERROR E0500 `float(...)`
    f = dFdx(f); //~ ERROR E0300 GL_OES_standard_derivatives
    f = round(f); //~ ERROR E0301 `round`
    f = texture(picture, vec2(f)).x; //~ ERROR E0301 `texture`
    mat2x3 m; //~ ERROR E0301 `mat2x3`
    switch (i) {} //~ ERROR E0301 `switch`
    gl_FragDepth = f; //~ ERROR E0301 `gl_FragDepth`
    gl_FragColor = vec4(f);
    gl_FragData[0] = vec4(f); //~ ERROR E0604 both
}
