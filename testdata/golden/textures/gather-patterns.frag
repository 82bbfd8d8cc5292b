#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_QCOM_image_processing3 : require
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = textureGather4x1QCOM(picture, uv) + textureGatherH2QCOM(picture, uv, 2); }
