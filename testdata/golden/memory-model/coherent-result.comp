#version 460
// FLAGS: --target-env=vulkan1.3
#pragma use_vulkan_memory_model
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Mailbox { int letter; };
layout(push_constant) uniform Push { Mailbox boxes[2]; };
coherent Mailbox box(int index) { return boxes[index]; }
void main() { box(1).letter = box(0).letter; }
