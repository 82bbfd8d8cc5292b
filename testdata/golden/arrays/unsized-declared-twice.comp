#version 460
// FLAGS: --target-env=vulkan1.2
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0, r32ui) uniform uimage2D targets[];
void clear(uint slot) { imageStore(targets[slot], ivec2(0), uvec4(0)); }
layout(binding = 0, r32ui) uniform uimage2D targets[];
void main() { clear(imageLoad(targets[gl_WorkGroupID.x], ivec2(0)).x); }
