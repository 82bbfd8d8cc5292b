#version 450
// FLAGS: --target-env=opengl -fauto-bind-uniforms -fauto-map-locations
// Plain data gets no binding, and a counter takes none from the samplers.
struct Fog { vec3 color; float density; };
uniform Fog fog;
layout(binding = 0) uniform atomic_uint drawn;
uniform samplerCube sky;
out vec4 color;
void main() { color = texture(sky, vec3(atomicCounterIncrement(drawn))); }
