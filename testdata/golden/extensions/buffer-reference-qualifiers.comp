// A memory qualifier on a reference is about the memory behind it, and an unused reference needs no definition.
// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer NeverDefined;
layout(buffer_reference) buffer Cell { int value; };
layout(push_constant) uniform Cells { writeonly Cell sink; readonly Cell source; Cell spare; };

restrict Cell scratch() { return spare; }

void main() {
    readonly Cell cursor;
    cursor = source;
    sink.value = cursor.value;
    scratch().value = 4;
}
