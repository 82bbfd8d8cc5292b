#version 450
layout(binding = 0) buffer Chosen { int for_int; uint for_uint; float for_float; double for_double; };

void note(int value) { for_int = abs(value); }
void note(uint value) { for_uint = min(value, 9u); }
void note(float value) { for_float = floor(value); }
void note(double value);

void main() {
    note(for_int);
    note(for_int + 1u);
    note(for_uint * 0.5);
    note(for_float * 0.5lf);
}

void note(double value) { for_double = sqrt(value); }
