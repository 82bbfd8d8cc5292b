#version 450

layout(local_size_x = COUNT) in;
layout(binding = 0) writeonly buffer Results { uint squares[]; };

void main() {
    uint index = gl_LocalInvocationIndex;
    squares[index] = index * index;
}
