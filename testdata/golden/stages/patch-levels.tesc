#version 450
layout(vertices = 3) out;
layout(location = 0) in vec2 uv[];
layout(location = 0) out vec2 patch_uv[];
layout(location = 1) patch out float roughness;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    patch_uv[gl_InvocationID] = uv[gl_InvocationID];
    barrier();
    roughness = patch_uv[0].x * gl_PatchVerticesIn;
    gl_TessLevelInner[0] = 4.0;
    gl_TessLevelOuter[gl_InvocationID] = gl_PrimitiveID;
}
