#version 450
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform sampler2DMS samples;
layout(binding = 2) uniform usamplerBuffer table;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in ivec2 at;
layout(location = 0) out vec4 color;
const ivec2 CROSS[4] = { ivec2(0, 1), ivec2(1, 0), ivec2(0, -1), ivec2(-1, 0) };

void main() {
    color = texelFetch(plane, at, 2) + texelFetchOffset(plane, at, 0, ivec2(1));
    color += texelFetch(samples, at, 3) + texelFetch(table, at.x);
    color += textureGather(plane, uv) + textureGatherOffset(plane, uv, at, 2) + textureGatherOffsets(plane, uv, CROSS, 1);
}
