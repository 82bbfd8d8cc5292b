// FLAGS: --target-env=vulkan1.3 -capability spvDescriptorHeapEXT
// HAS: Capability(DescriptorHeapEXT)
// LACKS: DescriptorSet

[numthreads(1, 1, 1)]
void main(uniform Texture2D.Handle picture, uniform SamplerState.Handle smooth, uniform RWTexture2D<float4>.Handle image) {
    image[uint2(1, 2)] = picture.SampleLevel(smooth, float2(0.5), 3);
    // HAS: ImageSampleExplicitLod(..., (0.5, 0.5), ImageOperands(LOD), 3)
    // HAS: ImageWrite(..., (1, 2), _)
}
