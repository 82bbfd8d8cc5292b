// QCOM's weighted and box filters, and its comparisons of blocks.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_QCOM_image_processing : require
#extension GL_QCOM_image_processing2 : require
layout(binding = 0) uniform texture2D photo;
layout(binding = 1) uniform texture2DArray kernel;
layout(binding = 2) uniform sampler filtering;
layout(binding = 3) uniform sampler2D current;
layout(binding = 4) uniform sampler2D previous;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = textureWeightedQCOM(sampler2D(photo, filtering), uv, sampler2DArray(kernel, filtering));
    color += textureBoxFilterQCOM(sampler2D(photo, filtering), uv, vec2(3, 5));
    color += textureBlockMatchSADQCOM(current, uvec2(1, 2), previous, uvec2(3, 4), uvec2(8));
    color += textureBlockMatchWindowSSDQCOM(current, uvec2(1, 2), previous, uvec2(5, 6), uvec2(4));
}
