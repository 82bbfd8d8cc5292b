#version 450
void main() {
    gl_Position = gl_FragCoord; //~ ERROR E0302
    discard; //~ ERROR E0302
}
