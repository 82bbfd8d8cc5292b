// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_vote : require
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(subgroupAll(uv.x > 0.5), subgroupAny(uv.y > 0.5), subgroupAllEqual(uv), gl_SubgroupInvocationID);
}
