#version 100
// The builtin inputs can be invariant, and the functions of later versions are the shader's to define.
precision mediump float;
invariant gl_FragCoord;
invariant gl_PointCoord;
mat2 inverse(mat2 m) { return mat2(m[1][1], -m[0][1], -m[1][0], m[0][0]); }
void main() { gl_FragColor = (inverse(mat2(gl_FragCoord)) * gl_PointCoord).xyxy; }
