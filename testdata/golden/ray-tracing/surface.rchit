// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 radiance;
layout(shaderRecordEXT) buffer Record { vec3 albedo; };
hitAttributeEXT vec2 barycentrics;

void main() {
    vec3 point = gl_WorldRayOriginEXT + gl_HitTEXT * gl_WorldRayDirectionEXT;
    radiance = vec4(albedo * (gl_WorldToObjectEXT * vec4(point, 1)), barycentrics.x + gl_InstanceCustomIndexEXT);
}
