// FLAGS: --target-env=vulkan1.2
SamplerState smooth : register(s0);
SamplerComparisonState compare : register(s1);
Texture2D picture : register(t2);                   // HAS: picture...(Image<f32, Dim2D, ..., 0, 0, 1, Unknown>)
Texture2DArray<float> shadows : register(t3);       // HAS: shadows...(Image<f32, Dim2D, ..., 1, 0, 1, Unknown>)
TextureCube<float3> sky : register(t4);             // HAS: sky...(Image<f32, DimCube,
Texture3D<uint> cells : register(t5);               // HAS: cells...(Image<u32, Dim3D,
Texture2DMS<float4> samples : register(t6);         // HAS: samples...(Image<f32, Dim2D, ..., 0, 1, 1, Unknown>)
Buffer<int2> table : register(t7);                  // HAS: table...(Image<i32, DimBuffer,
Texture2D many[] : register(t0, space1);            // HAS: many [Binding 0, DescriptorSet 1] (RuntimeArray<Image<

float4 main(float3 p : P, uint which : WHICH) : SV_Target {
    float4 sum = picture.Sample(smooth, p.xy, int2(1, -1));
    // HAS: ImageSampleImplicitLod(SampledImage(UniformConstant:picture, UniformConstant:smooth), _, ImageOperands(CONST_OFFSET), (1, 4294967295))
    sum += picture.SampleBias(smooth, p.xy, 1.5);   // HAS: ImageSampleImplicitLod(...picture..., _, ImageOperands(BIAS), 1.5)
    sum.xyz += sky.SampleLevel(smooth, p, 2);       // HAS: ImageSampleExplicitLod(...sky..., _, ImageOperands(LOD), 2)
    sum += picture.SampleGrad(smooth, p.xy, float2(1, 2), float2(3, 4)); // HAS: picture..., _, ImageOperands(GRAD), (1, 2), (3, 4))
    sum += shadows.SampleCmp(compare, p, 0.25);     // HAS: ImageSampleDrefImplicitLod(...shadows...compare), _, 0.25)
    sum += shadows.SampleCmpLevelZero(compare, p, 0.5); // HAS: ImageSampleDrefExplicitLod(...shadows..., _, 0.5, ImageOperands(LOD), 0)
    sum += picture.GatherBlue(smooth, p.xy);        // HAS: ImageGather(...picture..., _, 2)
    sum += shadows.GatherCmp(compare, p, 0.75);     // HAS: ImageDrefGather(...shadows..., _, 0.75)
    sum += cells[uint3(p)];                         // HAS: ImageFetch(UniformConstant:cells, _, ImageOperands(LOD...), 0)
    sum += picture.Load(int3(4, 5, 6));             // HAS: ImageFetch(UniformConstant:picture, (4, 5), ImageOperands(LOD), 6)
    sum += picture.mips[3][uint2(1, 2)];            // HAS: ImageFetch(UniformConstant:picture, (1, 2), ImageOperands(LOD), 3)
    sum += samples.Load(int2(p.xy), 3);             // HAS: ImageFetch(UniformConstant:samples, _, ImageOperands(SAMPLE), 3)
    sum.xy += table[8];                             // HAS: ImageFetch(UniformConstant:table, 8...) -> i32x4
    sum += picture.CalculateLevelOfDetail(smooth, p.xy); // HAS: ImageQueryLod(...picture
    float width, height, levels;
    picture.GetDimensions(1, width, height, levels); // HAS: ImageQuerySizeLod(UniformConstant:picture, 1)
    sum.xyz += float3(width, height, levels);       // HAS: ImageQueryLevels(UniformConstant:picture)
    // HAS: NonUniform on the resource of ImageSampleImplicitLod
    // HAS: Capability(SampledImageArrayNonUniformIndexing)
    return sum + many[NonUniformResourceIndex(which)].Sample(smooth, p.xy);
}
