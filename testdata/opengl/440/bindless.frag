#version 440
// NOT FOR VULKAN: cannot be compiled to SPIR-V
#extension GL_ARB_bindless_texture : require
layout(bindless_sampler) uniform sampler2D loose;
layout(std140) uniform Material { sampler2D pictures[2]; uvec2 bits; };
layout(rgba8) flat in image2D canvas;
out vec4 color;
sampler2D pick(sampler2D fallback) { return bits.x > 0u ? sampler2D(bits) : fallback; }
void main() {
    sampler2D chosen = pick(loose);
    chosen = pictures[uvec2(chosen).x];
    color = texture(chosen, gl_PointCoord) + imageLoad(canvas, ivec2(0));
}
