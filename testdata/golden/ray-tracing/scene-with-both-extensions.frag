#version 460
// FLAGS: --target-env=vulkan1.2
// The type needs a capability even though nothing is traced.
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_tracing : require
layout(binding = 3) uniform accelerationStructureEXT world;
layout(location = 0) out float shade;
void main() { shade = 0.5; }
