#version 450
// `shared` is coherent by nature, which does not ask for the Vulkan memory model.
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Cell { float heat; };
layout(push_constant) uniform Push { Cell start; };
shared Cell cursor;
void main() { (cursor = start, cursor).heat = 0.5; }
