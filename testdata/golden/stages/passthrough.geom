// A geometry shader that hands its inputs on, and only picks a layer.
#version 450
#extension GL_NV_geometry_shader_passthrough : require
layout(triangles) in;
layout(passthrough) in gl_PerVertex { vec4 gl_Position; } gl_in[];
layout(location = 0, passthrough) in Surface { vec2 uv; } surface[];

void main() { gl_Layer = int(gl_in[0].gl_Position.z); }
