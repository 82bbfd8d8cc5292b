#version 450
void blend(float a, int b) {}
void blend(int a, float b) {}

void main() {
    blend(1, 2); //~ ERROR E0504 blend
    blend(vec2(1), 2); //~ ERROR E0503 blend
    cross(vec2(1), vec2(2)); //~ ERROR E0503 cross
}
