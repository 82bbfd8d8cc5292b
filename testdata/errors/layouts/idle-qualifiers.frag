// -Wall reports the qualifiers that glslang passes over.
// FLAGS: -Wall
#version 450
layout(binding = 0) highp buffer Sums { float sum; }; //~ WARNING W0904 `highp`
layout(binding = 1) uniform Scale { layout(set = 1) float scale; }; //~ WARNING W0904 `set`
layout(binding = 2, location = 3) uniform sampler2D picture; //~ WARNING W0904 `location`
layout(location = 0) readonly in Surface { vec2 uv; }; //~ WARNING W0904 `readonly`
layout(location = 1) in Fog { coherent float depth; }; //~ WARNING W0904 `coherent`
layout(std140, rgba8) uniform; //~ WARNING W0904 `rgba8`
highp layout(early_fragment_tests) in; //~ WARNING W0904 `highp`
flat float gain = 2.0; //~ WARNING W0904 `flat`
layout(row_major) struct Pair { float a; float b; }; //~ WARNING W0904 `row_major`
smooth float halved(float value) { return value / 2.0; } //~ WARNING W0904 `smooth`

void main() {
    volatile Pair pair = Pair(scale, gain); //~ WARNING W0904 local variable
    sum = halved(pair.a) + texture(picture, uv).x + depth;
}
