#version 150
in vec4 color[];
layout(lines) in;
in vec4 color[2];
layout(points, max_vertices = 1) out;
out gl_PerVertex { vec4 gl_Position; };
void main() { gl_Position = color[1]; EmitVertex(); }
