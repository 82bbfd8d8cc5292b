#version 450
layout(triangles, invocations = 6) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in Corner { vec3 normal; } corners[];
layout(location = 0) out vec3 normal;

void main() {
    for (int i = 0; i < gl_in.length(); ++i) {
        gl_Layer = gl_InvocationID;
        gl_ViewportIndex = 1;
        gl_PrimitiveID = gl_PrimitiveIDIn;
        gl_Position = gl_in[i].gl_Position;
        normal = corners[i].normal;
        EmitVertex();
    }
    EndPrimitive();
}
