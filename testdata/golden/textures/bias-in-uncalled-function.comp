#version 450
layout(binding = 0) uniform sampler3D volume;
layout(binding = 1) buffer Out { vec4 texel; };
vec4 blurred(vec3 at) { return texture(volume, at, 2.0); }
void main() { texel = textureLod(volume, vec3(0.5), 1.0); }
