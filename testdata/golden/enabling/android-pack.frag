#version 310 es
#extension GL_ANDROID_extension_pack_es31a : require
precision highp float;
layout(binding = 0) uniform highp samplerCubeArray probes;
layout(binding = 1) uniform highp samplerBuffer weights;
layout(location = 0) in Surface { vec4 direction; };
layout(location = 0) out vec4 color;
void main() { color = texture(probes, direction) * texelFetch(weights, gl_SampleID); }
