#version 450
layout(constant_id = 0) const int MODE = 1;
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in mat2 turn;
layout(location = 2) in Block { flat int steps; float scales[2]; } block;
layout(location = 0) out vec4 color;

vec4 middle(sampler2D map) { return texture(map, vec2(0.5)); }

void main() {
    color = middle(picture) * vec4(turn[1][0], block.steps, block.scales[1], MODE + 1);
}
