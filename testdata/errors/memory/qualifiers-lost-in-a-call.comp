// FLAGS: --target-env=vulkan1.3
#version 460
#pragma use_vulkan_memory_model
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) queuefamilycoherent writeonly uniform image2D canvas;
layout(buffer_reference) buffer Lock { int owner; };
layout(push_constant) uniform Push { Lock shared_lock; };

void paintNear(workgroupcoherent writeonly image2D image) { imageStore(image, ivec2(0), vec4(1)); }
void paintFar(devicecoherent writeonly image2D image) { imageStore(image, ivec2(0), vec4(1)); }
int ownerOf(Lock lock) { return lock.owner; }

void main() {
    paintFar(canvas);
    paintNear(canvas); //~ ERROR E0600 `queuefamilycoherent`
    volatile Lock watched = shared_lock;
    ownerOf(watched); //~ ERROR E0600 `volatile`
}
