#version 110
#extension GL_EXT_texture_array : require
#extension GL_ARB_shader_texture_lod : require
#extension GL_ARB_draw_buffers : require
uniform sampler2DArray layers;
uniform sampler1DArrayShadow depths;
uniform sampler2DShadow shadows;
varying vec4 at;
void main() {
    gl_FragColor = texture2DArray(layers, at.xyz, 1.0) + shadow1DArrayLod(depths, at.xyz, 0.0)
        + shadow2DProjGradARB(shadows, at, at.xy, at.zw);
}
