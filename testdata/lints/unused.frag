#version 450
void main() {
    float spare = 1.0; // Remove it.
}
