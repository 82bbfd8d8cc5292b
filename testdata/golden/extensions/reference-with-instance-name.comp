#version 450
// FLAGS: --target-env=vulkan1.2
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Counter { int count; } stray;
layout(push_constant) uniform Push { Counter counter; };
void main() { counter.count = 5; }
