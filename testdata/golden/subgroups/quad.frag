// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_quad : require
layout(location = 0) in vec3 radiance;
layout(location = 0) out vec3 color;

void main() {
    color = subgroupQuadBroadcast(radiance, 3) + subgroupQuadSwapHorizontal(radiance);
    color.xy += subgroupQuadSwapVertical(radiance.xy) + subgroupQuadSwapDiagonal(radiance.z);
}
