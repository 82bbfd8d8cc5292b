#version 460
// FLAGS: --target-env=vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(buffer_type) buffer Lights { vec4 ambient; };
layout(heap_offset = 16) resourceheap Scene { Lights lights; } scene;
layout(descriptor_heap) uniform Material { vec4 tint; } materials[];
layout(location = 0) out vec4 color;
void main() { color = materials[2].tint; }
