#version 460
// FLAGS: --target-env=vulkan1.3
// A descriptor after a comma can still be indexed and passed, and a parameter may be coherent at another scope.
#extension GL_EXT_shader_image_load_formatted : require
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Out { int calls; int total; };
layout(binding = 1) uniform sampler2D maps[2];
layout(binding = 2) uniform workgroupcoherent iimage1D line;
void put(devicecoherent iimage1D to) { imageStore(to, 0, ivec4(1)); }
void main() {
    total = textureSize((calls++, maps)[1], 0).x + imageSize((calls++, line));
    put(line);
}
