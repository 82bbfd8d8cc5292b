// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D textures[];
layout(binding = 1) buffer Material { vec4 tint; uint uses; } materials[];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int id;
layout(location = 0) out vec4 color;

void main() {
    nonuniformEXT int material = id + 1;
    color = texture(textures[nonuniformEXT(id)], uv) * materials[material].tint;
    atomicAdd(materials[material].uses, 1u);
}
