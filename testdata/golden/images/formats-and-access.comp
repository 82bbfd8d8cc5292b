#version 450
layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1) uniform writeonly restrict image2DArray unformatted;
layout(binding = 2, rg16i) uniform iimage3D volume;
layout(binding = 3, r32ui) uniform uimageBuffer table;
layout(binding = 4, rgba16f) uniform image2DMS samples;

void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    imageStore(unformatted, at, imageLoad(source, at.xy) + imageLoad(samples, at.xy, 1));
    imageStore(volume, at, ivec4(imageSize(volume), imageSamples(samples)));
    imageStore(table, at.x, imageLoad(table, at.y) + 1u);
}
