// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) buffer Total { double sum; float scale; };
layout(push_constant) uniform Push { Total total; };
void main() {
    total.scale = 2.0;
    total.sum = 1.0lf; //~ ERROR E0601 access alignment
}
