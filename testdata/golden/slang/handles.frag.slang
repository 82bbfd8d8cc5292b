// FLAGS: --target-env=vulkan1.2
// Handles index arrays in a set of their own: samplers at binding 0, combined ones at 1, and the others at 2.
struct Material { Texture2D.Handle albedo; SamplerState.Handle smooth; DescriptorHandle<Sampler2D> detail; }
ConstantBuffer<Material> material;      // HAS: material [Binding 0, DescriptorSet 0]...smooth [Offset 8]

float4 main(float2 uv : UV) : SV_Target {
    // HAS: [Binding 2, DescriptorSet 1] (RuntimeArray<Image<
    // HAS: [Binding 0, DescriptorSet 1] (RuntimeArray<Sampler
    // HAS: [Binding 1, DescriptorSet 1] (RuntimeArray<SampledImage<
    return material.albedo.Sample(material.smooth, uv) + material.detail.SampleLevel(uv, 2);
}
