#version 450
layout(binding = 0) uniform sampler2DArray layers;
layout(binding = 1) uniform sampler2DMS samples;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(textureSize(layers, 1), textureQueryLevels(layers));
    color += vec4(textureSize(samples), textureQueryLod(layers, uv)) * textureSamples(samples);
}
