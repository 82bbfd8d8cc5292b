#version 450
volatile shared int turn; //~ ERROR E0600 `volatile`
void main() { turn = 1; }
