#version 450
#extension GL_EXT_multiview : require
#extension GL_ARB_shader_viewport_layer_array : require
layout(binding = 0) uniform Eyes { mat4 eyes[2]; };
layout(location = 0) in vec4 position;

void main() {
    gl_Position = eyes[gl_ViewIndex] * position;
    gl_ViewportIndex = gl_ViewIndex;
}
