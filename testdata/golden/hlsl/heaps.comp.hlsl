// FLAGS: --target-env=vulkan1.3 -fvk-bind-resource-heap 4 1 -fvk-bind-sampler-heap 5 2
// Each type that is taken from a heap has an array of its own, at the heap's binding.
[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Texture2D picture = ResourceDescriptorHeap[3];          // HAS: [Binding 4, DescriptorSet 1] (RuntimeArray<Image<f32, Dim2D
    SamplerState smooth = SamplerDescriptorHeap[6];         // HAS: [Binding 5, DescriptorSet 2] (RuntimeArray<Sampler
    RWStructuredBuffer<float4> results = ResourceDescriptorHeap[NonUniformResourceIndex(id)];
    // HAS: StorageBuffer:...[Binding 4, DescriptorSet 1] (RuntimeArray<
    results[0] = picture.SampleLevel(smooth, 0.5, 0);       // HAS: ImageSampleExplicitLod(SampledImage(...[3], ...[6])
}                                                           // HAS: NonUniform on the resource of Store
