#version 450
void first() {
    int a = (1 + ; //~ ERROR E0200
}

void main() {
    int b = 2 3; //~ ERROR E0200
}
