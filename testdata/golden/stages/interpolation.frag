#version 450
layout(early_fragment_tests) in;
layout(location = 0) in vec2 uv;
layout(location = 1) sample in float coverage;
layout(location = 0) out vec2 color;

void main() {
    color = interpolateAtCentroid(uv) + interpolateAtSample(uv, 2) + interpolateAtOffset(uv, vec2(0.25, -0.25));
    color += dFdx(uv) + dFdyFine(uv) + fwidthCoarse(coverage);
}
