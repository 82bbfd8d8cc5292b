// -Wall reports the accesses against `writeonly` and `readonly` that glslang lets through.
// FLAGS: -Wall --target-env=vulkan1.2
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) readonly buffer Table { int entry; };
layout(push_constant) uniform Push { Table table; };
layout(binding = 0) writeonly buffer Log { int count; int level; bool is_full; };

int latest() { return level; } //~ WARNING W0904 `level` writeonly
int twice(int value) { return value * 2; }

void main() {
    if (is_full) return; //~ WARNING W0904 `is_full` writeonly
    int sum = latest() + abs(level); //~ WARNING W0904 `level` writeonly
    sum += twice(level); //~ WARNING W0904 `level` writeonly
    sum += atomicAdd(count, 1); //~ WARNING W0904 `count` writeonly
    table.entry = sum; //~ WARNING W0904 readonly
}
