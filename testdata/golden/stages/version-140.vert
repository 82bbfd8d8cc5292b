// FLAGS: -fauto-map-locations
#version 140
in vec4 position;
out vec2 uv;

void main() {
    uv = position.xy;
    gl_Position = position;
}
