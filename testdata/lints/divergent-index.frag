#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D pictures[];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 color;
void main() {
    color = texelFetch(pictures[which], ivec2(0), 0); // Write `nonuniformEXT(which)`.
}
