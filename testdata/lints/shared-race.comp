#version 450
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint values[]; };
shared uint row[32];
void main() {
    uint own = gl_LocalInvocationIndex;
    row[own] = values[own];
    values[own] = row[(own + 1) % 32]; // Put `barrier();` before this.
}
