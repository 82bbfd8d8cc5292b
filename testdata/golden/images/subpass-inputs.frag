#version 450
layout(input_attachment_index = 0, binding = 0) uniform subpassInput albedo;
layout(input_attachment_index = 2, binding = 1) uniform usubpassInputMS ids;
layout(location = 0) out vec4 color;

void main() { color = subpassLoad(albedo) * subpassLoad(ids, gl_SampleID).x; }
