// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 radiance;
layout(location = 1) rayPayloadInEXT bool is_lit; //~ ERROR E0603 variable storage
void main() {
    radiance = vec3(0.1);
    is_lit = true;
}
