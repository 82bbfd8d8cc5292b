// FLAGS: --target-env=opengl
#version 450
layout(location = 0) uniform mat4 transform;
layout(location = 4) uniform float scale = 2.0;
layout(location = 0) in vec4 position;

void main() {
    gl_Position = transform * position * scale;
    gl_PointSize = gl_VertexID + gl_InstanceID;
}
