// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) buffer Levels {
    coherent uint unscoped;
    devicecoherent uint device;
    queuefamilycoherent uint queue_family;
    workgroupcoherent uint workgroup;
    subgroupcoherent uint subgroup;
    nonprivate uint ordered;
    volatile uint changing;
    uint plain;
};

void main() {
    unscoped += 1;
    device += 1;
    queue_family += 1;
    workgroup += 1;
    subgroup += 1;
    ordered += 1;
    changing += 1;
    plain += 1;
}
