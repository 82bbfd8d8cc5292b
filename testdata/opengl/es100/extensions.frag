#extension GL_OES_standard_derivatives : require
#extension GL_EXT_shader_texture_lod : require
#extension GL_EXT_shadow_samplers : require
#extension GL_OES_texture_3D : require
#extension GL_EXT_frag_depth : require
#extension GL_EXT_draw_buffers : require
precision mediump float;
uniform sampler2D pictures[2];
uniform lowp sampler2DShadow depths;
uniform lowp sampler3D volume;
invariant varying vec3 at;
const int size = (1, 2);
bool radians(bool x) { bool y = x; return y; }
float shadowed(float x) { int x = 1; return float(x); }
void main() {
    gl_DepthRangeParameters range = gl_DepthRange;
    for (int i = 0; i < size; i++)
        gl_FragData[1] += texture2DGradEXT(pictures[i], at.xy, dFdx(at.xy), dFdy(at.xy));
    gl_FragData[0] = texture2DProjLodEXT(pictures[0], at, range.far) + texture3D(volume, at);
    gl_FragDepthEXT = shadow2DEXT(depths, at) + shadow2DProjEXT(depths, at.xyzz);
}
