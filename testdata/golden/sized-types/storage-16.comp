#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) uniform Scale { f16vec3 scale; int16_t bias; };
layout(binding = 1) buffer Weights { uint16_t count; f16vec4 weights[]; };
layout(push_constant) uniform Push { uint16_t first; };

void main() {
    weights[uint(first)] = f16vec4(vec4(weights[0]) * vec4(vec3(scale), int(bias)));
    count = first;
}
