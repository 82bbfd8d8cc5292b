#version 450
layout(binding = 0) writeonly buffer Data { uint count; };

void main() {
    count++; //~ ERROR E0506 writeonly
}
