#version 450
int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); } //~ ERROR E0703 factorial

void main() { factorial(3); }
