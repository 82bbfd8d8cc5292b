// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_QCOM_image_processing : require
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 color;
void main() { color = textureBoxFilterQCOM(picture, vec2(0.5), vec2(3.0)); } //~ ERROR E0303 image processing 1.4
