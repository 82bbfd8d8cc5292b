#version 450
layout(binding = 0) readonly buffer Source { uint source; };
layout(binding = 1) writeonly buffer Target { uint target; };

void main() {
    target = source;
    source = 1u; //~ ERROR E0505
    uint copy = target; //~ ERROR E0506
}
