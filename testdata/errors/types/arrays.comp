#version 450
layout(binding = 0) buffer Data { int count; };

void main() {
    float sized_at_run_time[count]; //~ ERROR E0507
    float empty[0]; //~ ERROR E0509
    float three[3];
    three[3] = 1.0; //~ ERROR E0508
}
