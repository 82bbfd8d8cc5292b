// A constructed sampler must end up in the block that uses it, although a later argument branches.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D pages[4];
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform View { vec2 centre; float zoom; };
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int page;
layout(location = 0) out vec4 color;

bool is_close() { return zoom > 2.0; }

void main() {
    color = texture(sampler2D(pages[0], nearest), page > 0 ? centre : uv * zoom);
    color += textureLod(sampler2D(pages[1], nearest), uv, float(page > 0 && is_close()));
    color += textureGather(sampler2D(pages[2], nearest), vec2(page > 0 || is_close()));
}
