#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint count, values[]; };
void main() {
    if (gl_GlobalInvocationID.x >= count) return;
    barrier(); // Let everyone get here, and skip only their work.
}
