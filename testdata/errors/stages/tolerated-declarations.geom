// -Wall reports what a header for several stages may hold, and this stage has no use for.
// FLAGS: -Wall --target-env=vulkan1.2
#version 450
#extension GL_EXT_fragment_shader_barycentric : require
layout(points) in;
layout(points, max_vertices = 1) out;
in gl_PerVertex { vec4 gl_Position; }; //~ WARNING W0904 `gl_in[]`
layout(location = 0) pervertexEXT out float height; //~ WARNING W0904 `pervertexEXT`
void main() {
    gl_Position = vec4(1.0);
    height = 1.0;
}
