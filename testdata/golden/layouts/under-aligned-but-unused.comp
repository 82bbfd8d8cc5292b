#version 450
// FLAGS: --target-env=vulkan1.2
// Only an access needs the alignment of its widest scalar.
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) buffer Wide { double value; };
layout(buffer_reference, buffer_reference_align = 4) buffer Narrow { float value; };
layout(push_constant) uniform Push { Narrow narrow; };
void main() { narrow.value = 2.0; }
