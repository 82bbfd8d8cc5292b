#version 310 es
// Tessellation as an extension to ES 3.1.
#extension GL_OES_tessellation_shader : require
#extension GL_OES_tessellation_point_size : require
#extension GL_OES_gpu_shader5 : require
layout(isolines, point_mode) in;

void main() {
    precise vec4 along = gl_in[0].gl_Position * gl_TessCoord.x;
    gl_Position = along;
    gl_PointSize = 3.0;
}
