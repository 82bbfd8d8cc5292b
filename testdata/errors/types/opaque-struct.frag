// A descriptor cannot be a member, which only matters if it is used.
// FLAGS: -fauto-bind-uniforms
#version 450
struct Maps { sampler2D albedo; sampler2D normals; };
uniform Maps idle;
uniform Maps maps; //~ ERROR E0604 struct samplers
layout(location = 0) out vec4 color;

void main() { color = texture(maps.albedo, vec2(0)); }
