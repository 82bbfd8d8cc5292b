#version 450
layout(binding = 0) uniform sampler2D heights[];
layout(location = 0) in vec4 position;
out float gl_ClipDistance[];

void main() {
    gl_Position = position + textureLod(heights[3], position.xz, 0.0);
    gl_ClipDistance[0] = position.x;
    gl_ClipDistance[2] = position.z;
}
