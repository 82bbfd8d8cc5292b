// Which texels a lookup would read, in two and in three dimensions.
#version 450
#extension GL_NV_shader_texture_footprint : require
layout(binding = 0) uniform sampler2D terrain;
layout(binding = 1) uniform sampler3D clouds;
layout(location = 0) in vec3 at;
layout(location = 0) out uvec4 feedback;

void main() {
    gl_TextureFootprint2DNV area;
    gl_TextureFootprint3DNV volume;
    bool is_single = textureFootprintNV(terrain, at.xy, 3, false, area);
    textureFootprintLodNV(clouds, at, 2.0, 5, true, volume);
    feedback = uvec4(area.mask, volume.anchor.z, is_single);
}
