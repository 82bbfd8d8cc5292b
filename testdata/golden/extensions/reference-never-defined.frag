#version 450
// FLAGS: --target-env=vulkan1.2
// Only another stage needs to know what the reference points to.
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Vertices;
layout(push_constant) uniform Push { Vertices vertices; float alpha; };
layout(location = 0) out float opacity;
void main() { opacity = alpha; }
