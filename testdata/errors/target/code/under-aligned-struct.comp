// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_buffer_reference : require
struct Range { float weight; double start; };
layout(buffer_reference, buffer_reference_align = 4) buffer Ranges { Range first; };
layout(push_constant) uniform Push { Ranges ranges; };
void main() { ranges.first = Range(1.0, 2.0lf); } //~ ERROR E0601 access alignment
