#version 460
// FLAGS: --target-env=vulkan1.3
#extension GL_EXT_ray_query : require
#extension GL_EXT_opacity_micromap_ray_query_mode : require
const bool gl_EnableOpacityMicromapEXT = true;
layout(binding = 0) uniform accelerationStructureEXT scene;
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0u, 0xffu, vec3(0), 0.1, vec3(0, 0, 1), 50.0);
    rayQueryProceedEXT(query);
}
