#version 450
layout(lines_adjacency) in;
layout(points, max_vertices = 2) out;
layout(location = 0, stream = 1) out vec4 culled;

void main() {
    culled = gl_in[3].gl_Position;
    EmitStreamVertex(1);
    EndStreamPrimitive(1);
}
