#version 140
// FLAGS: -fauto-bind-uniforms -fauto-map-locations
#extension GL_ARB_texture_multisample : require
uniform sampler2DMS scene;
out vec4 color;
void main() { color = texelFetch(scene, ivec2(gl_FragCoord.xy), 3); }
