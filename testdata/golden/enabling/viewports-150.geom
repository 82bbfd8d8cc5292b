#version 150
#extension GL_ARB_viewport_array : require
layout(points) in;
layout(points, max_vertices = 1) out;
void main() {
    gl_ViewportIndex = 3;
    EmitVertex();
}
