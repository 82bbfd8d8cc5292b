#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(set = 0, binding = 0) uniform sampler linear;
layout(set = 0, binding = 1) uniform samplerShadow comparing;
layout(set = 1, binding = 0) uniform texture2D maps[2];
layout(location = 0) in vec3 p;
layout(location = 0) out vec4 color;

void main() {
    color = texture(sampler2D(maps[0], linear), p.xy) * texture(sampler2DShadow(maps[1], comparing), p);
    color += texelFetch(maps[0], textureSize(maps[0], 0) / 2, 0);
}
