// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0, r32f) uniform devicecoherent image2D device;
layout(binding = 1, r32f) uniform workgroupcoherent image2D workgroup[2];
layout(binding = 2, r32f) uniform nonprivate image2D ordered;
layout(binding = 3, r32f) uniform volatile image2D changing;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID);
    imageStore(device, at, imageLoad(workgroup[1], at));
    imageStore(workgroup[0], at, imageLoad(device, at));
    imageStore(ordered, at, imageLoad(changing, at));
    imageStore(changing, at, imageLoad(ordered, at));
}
