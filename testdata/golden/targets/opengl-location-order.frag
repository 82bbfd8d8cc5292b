#version 450
// FLAGS: --target-env=opengl -fauto-bind-uniforms -fauto-map-locations
// The uniform that names its binding gets the first location.
uniform vec4 tint;
layout(binding = 3) uniform sampler2D albedo;
out vec4 color;
void main() { color = tint * texture(albedo, vec2(0.5)); }
