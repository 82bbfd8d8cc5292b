// FLAGS: --target-env=vulkan1.2
// Loose uniforms come first. The rest follow in order, used or not, round those that name a binding.
uniform float time;                             // HAS: Uniform:...[Binding 0, DescriptorSet 0]...time [Offset 0]
Texture2D unused;
RWTexture2D<float4> colors;                     // HAS: colors [Binding 3, DescriptorSet 0]...Unknown>
[[vk::binding(2)]] RWTexture2D<uint> counts;    // HAS: counts [Binding 2, DescriptorSet 0]...R32ui>
[format("rgba8")] RWTexture2D<float4> bytes;    // HAS: bytes [Binding 4, DescriptorSet 0]...Rgba8>

struct Material {
    Texture2D albedo;                           // HAS: albedo [Binding 1, DescriptorSet 1]
    float3 tint;                                // HAS: Uniform:material [Binding 0, DescriptorSet 1]...tint [Offset 0]
    SamplerState smooth;                        // HAS: smooth [Binding 2, DescriptorSet 1]
}
ParameterBlock<Material> material;
struct Scene { StructuredBuffer<float> heights; } // HAS: heights [Binding 0, DescriptorSet 2
ParameterBlock<Scene> scene;

[SpecializationConstant] const float GAIN = 2;  // HAS: specialization constant GAIN [SpecId 0] (f32) = 2

[numthreads(8, 4, 2)]                           // HAS: ExecutionMode(LocalSize, 8, 4, 2)
void main(uint2 id : SV_DispatchThreadID, uniform uint index) { // HAS: variable PushConstant:...index [Offset 0]
    colors[id] = material.albedo.SampleLevel(material.smooth, material.tint.xy, time) * GAIN;
    bytes[id] = scene.heights[counts[id] + index];
}
