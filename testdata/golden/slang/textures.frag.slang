// FLAGS: --target-env=vulkan1.2
Sampler2D combined;                             // HAS: combined [Binding 0, DescriptorSet 0] (SampledImage<Image<f32, Dim2D
TextureCubeArray<float> shadows;                // HAS: Capability(SampledCubeArray)
SamplerComparisonState compare;
Sampler2D many[];                               // HAS: many [Binding 3, DescriptorSet 0] (RuntimeArray<SampledImage<

struct Layer<T : ITexelElement> {
    Texture2D<T> texture;                       // HAS: texture [Binding 4, DescriptorSet 0] (Image<u32, Dim2D
    T fetch(int2 at) { return texture.Load(int3(at, 2)); }
}
uniform Layer<uint> layer;

float4 main(float4 p : P, uint which : WHICH) : SV_Target1 {    // HAS: Output:...[Location 1] (f32x4)
    var sum = combined.Sample(p.xy, int2(1, 2));                // HAS: ImageSampleImplicitLod(UniformConstant:combined, _, ImageOperands(CONST_OFFSET), (1, 2))
    sum += combined.GatherAlpha(p.xy);                          // HAS: ImageGather(UniformConstant:combined, _, 3)
    sum += shadows.SampleCmp(compare, p, 0.25);                 // HAS: ImageSampleDrefImplicitLod(...shadows...compare), _, 0.25)
    sum += layer.fetch(int2(p.zw));                             // HAS: ImageFetch(...texture, _, ImageOperands(LOD...), 2) -> u32x4
    // HAS: NonUniform on the resource of ImageSampleExplicitLod
    return sum + many[NonUniformResourceIndex(which)].SampleLevel(p.xy, 1);
}
