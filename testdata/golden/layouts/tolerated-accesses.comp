// Without -Wall, these reads of `writeonly` memory and this write to `readonly` memory are silent.
// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) readonly buffer Table { int entry; };
layout(push_constant) uniform Push { Table table; };
layout(binding = 0) writeonly buffer Log { int length; int level; bool is_full; };

int latest() { return level; }
int twice(int value) { return value * 2; }

void main() {
    if (is_full) return;
    table.entry = abs(level) + twice(level) + latest() + atomicAdd(length, 1);
}
