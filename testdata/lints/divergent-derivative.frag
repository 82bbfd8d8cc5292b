#version 450
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() {
    if (place.y < 0.25) color = texture(picture, place * 4.0); // Sample before the branch, or use `textureLod`.
}
