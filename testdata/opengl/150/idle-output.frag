#version 150
out vec4 idle;
void main() { gl_FragColor = vec4(1); }
