#version 450
// A texture is marked as holding depths by the first sampler that it is combined with.
layout(binding = 0) uniform texture2D shadowMap;
layout(binding = 1) uniform texture2D both;
layout(binding = 2) uniform texture2D passed;
layout(binding = 3) uniform samplerShadow compare;
layout(binding = 4) uniform sampler plain;
layout(location = 0) in vec3 at;
layout(location = 0) out vec4 color;

float lit(texture2D map) { return texture(sampler2DShadow(map, compare), at); }

void main() {
    color = texture(sampler2D(both, plain), at.xy);
    color.x = texture(sampler2DShadow(shadowMap, compare), at);
    color.y = texture(sampler2DShadow(both, compare), at);
    color.z = lit(passed);
}
