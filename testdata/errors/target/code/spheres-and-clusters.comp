// FLAGS: --target-env=vulkan1.1
#version 460
#extension GL_EXT_ray_query : require
#extension GL_NV_linear_swept_spheres : require
#extension GL_NV_cluster_acceleration_structure : require
layout(binding = 0) buffer Out { bool is_swept; int cluster; };
void main() {
    rayQueryEXT query;
    is_swept = rayQueryIsLSSHitNV(query, true); //~ ERROR E0303 spheres 1.4
    cluster = rayQueryGetIntersectionClusterIdNV(query, true); //~ ERROR E0303 clusters 1.4
}
