#version 450
layout(quads, fractional_odd_spacing, cw, point_mode) in;
layout(binding = 0) uniform sampler2D height;
layout(location = 1) patch in float roughness;

void main() {
    gl_Position = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_TessCoord.x);
    gl_Position.y += texture(height, gl_TessCoord.xy).r * roughness / gl_TessLevelOuter[1];
}
