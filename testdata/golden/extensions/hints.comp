// Attributes, qualifiers and functions that tell the driver what to expect.
// FLAGS: --target-env=vulkan1.3
#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_expect_assume : require
#extension GL_EXT_maximal_reconvergence : require
#extension GL_EXT_subgroup_uniform_control_flow : require
#extension GL_EXT_nontemporal_keyword : require
#extension GL_EXT_function_control_attributes : require
layout(binding = 0) nontemporal buffer Stream { int value; };

int next(int x) [[noinline]] { return x + 1; }

void main() [[maximally_reconverges, subgroup_uniform_control_flow]] {
    assumeEXT(value > 0);
    value = next(expectEXT(value, 4));
}
