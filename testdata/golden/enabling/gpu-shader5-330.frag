#version 330
// FLAGS: -fauto-bind-uniforms
#extension GL_ARB_gpu_shader5 : require
uniform sampler2D atlas;
layout(location = 0) out vec4 color;
void main() {
    precise vec2 uv = fma(gl_FragCoord.xy, gl_FragCoord.zw, vec2(0.5));
    color = textureGatherOffset(atlas, uv, ivec2(gl_FragCoord.xy), 2);
}
