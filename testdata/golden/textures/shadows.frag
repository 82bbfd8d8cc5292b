#version 450
layout(binding = 0) uniform sampler2DShadow spot;
layout(binding = 1) uniform sampler2DArrayShadow cascades;
layout(binding = 2) uniform samplerCubeArrayShadow points;
layout(location = 0) in vec4 p;
layout(location = 0) out float light;

void main() {
    light = texture(spot, p.xyz) * textureProj(spot, p) * textureLodOffset(spot, p.xyz, 0.0, ivec2(-1, 1));
    light *= texture(cascades, p) * texture(points, p, 0.75) * textureGather(spot, p.xy, 0.25).x;
}
