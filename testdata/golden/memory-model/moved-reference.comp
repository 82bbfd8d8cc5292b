#version 460
// FLAGS: --target-env=vulkan1.3
// A reference keeps its qualifiers through indexing and arithmetic.
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_nontemporal_keyword : require
layout(buffer_reference) buffer Cell { int value; };
layout(push_constant) uniform Start { Cell first; nontemporal Cell streamed; };
void main() {
    coherent Cell cells = first;
    cells[1].value = (cells + 2).value + streamed.value;
}
