// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
struct Node { uint links[2]; float cost; };
layout(binding = 0) workgroupcoherent buffer Graph { uint root; Node nodes[]; } graphs[2];
layout(binding = 1) buffer Best { devicecoherent Node best; Node scratch; };
shared Node nearest;

void main() {
    nearest.cost = graphs[1].nodes[graphs[0].root].cost;
    barrier();
    best.links[1] = nearest.links[0];
    scratch.cost = best.cost;
}
