// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint visits; float weight; };
layout(push_constant) uniform List { Node head; uint count; };

void main() {
    Node node = head;
    for (uint i = 0; i < count; ++i) {
        atomicAdd(node.visits, 1u);
        node.weight *= 0.5;
        node = node.next;
    }
}
