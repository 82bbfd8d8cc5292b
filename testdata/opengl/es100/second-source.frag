#extension GL_EXT_blend_func_extended : require
void main() { gl_FragColor = gl_FragCoord; gl_SecondaryFragColorEXT = vec4(0.5); }
