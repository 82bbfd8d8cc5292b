// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_EXT_bfloat16 : require
layout(binding = 0) buffer Weights { bfloat16_t scale; bf16vec4 weights[]; };

void main() { weights[1] = bf16vec4(vec4(weights[0]) * float(scale)); }
