// A result and an increment stay nonuniform. Each has a lookup of its own kind, so each is a fact.
// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D decals[];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int material;
layout(location = 0) out vec4 color;

nonuniformEXT int first_decal() { return material * 2; }

void main() {
    nonuniformEXT int decal = material;
    color = texture(decals[first_decal()], uv);
    color += textureLod(decals[++decal], uv, 0.0);
}
