#version 450
layout(binding = 0) uniform sampler1D ramp;
layout(binding = 1) uniform sampler2D plane;
layout(binding = 2) uniform isampler3D volume;
layout(binding = 3) uniform samplerCubeArray probes;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main() {
    color = texture(ramp, p.x) + texture(plane, p.xy, 0.5) + texture(volume, p.xyz);
    color += textureLod(probes, p, 2.0) + textureProj(plane, p);
    color += textureOffset(plane, p.xy, ivec2(1, -2)) + textureGrad(plane, p.xy, p.zw, p.wz);
    color += textureProjLodOffset(plane, p.xyz, 1.0, ivec2(3, 4));
}
