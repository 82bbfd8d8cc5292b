#version 450
layout(binding = 0) uniform sampler2D pictures[8];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 color;
void main() {
    color = texelFetch(pictures[which], ivec2(0), 0); // Write `nonuniformEXT(which)`.
}
