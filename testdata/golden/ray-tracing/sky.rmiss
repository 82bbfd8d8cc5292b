// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 radiance;

void main() { radiance = vec4(gl_WorldRayDirectionEXT, gl_IncomingRayFlagsEXT); }
