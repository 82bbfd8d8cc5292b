// Buffers and images in a descriptor heap.
// FLAGS: --target-env=vulkan1.3
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap) uniform Settings { uint slot; float gain; } settings[];
layout(descriptor_heap) buffer Samples { uint count; float values[]; } samples[];
layout(descriptor_heap, r32f) uniform image2D plots[];

void main() {
    uint slot = settings[0].slot;
    samples[slot].values[2] = settings[1].gain;
    imageStore(plots[4], ivec2(0), vec4(samples[slot].count));
}
