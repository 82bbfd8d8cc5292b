#version 450
#extension GL_EXT_bfloat16 : require
layout(binding = 0) buffer Data { float total; bfloat16_t part; };

void main() {
    total += part;
}
