// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) buffer Flags { volatile uint by_qualifier; uint by_semantics; };

void main() {
    atomicOr(by_qualifier, 1u);
    atomicOr(by_semantics, 2u, gl_ScopeQueueFamily, 0, gl_SemanticsVolatile);
}
