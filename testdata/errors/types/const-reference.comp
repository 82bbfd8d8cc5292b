#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node { int value; };
layout(push_constant) uniform Roots { Node root; };

void main() {
    const Node node = root; //~ ERROR const
}
