// FLAGS: --target-env=vulkan1.1
// A register gives the binding whatever its letter. What names none takes the first that is free.
cbuffer Frame : register(b0) { float time; };               // HAS: Uniform:...[Binding 0, DescriptorSet 0]...time [Offset 0]
struct Light { float3 color; float3x2 turn; };
ConstantBuffer<Light> lights[4] : register(b3, space2);     // HAS: Uniform:lights [Binding 3, DescriptorSet 2] (Array<
                                                            // HAS: lights...turn [MatrixStride 16, Offset 16, RowMajor]: f32x2x3
StructuredBuffer<float3> points : register(t2);             // HAS: points [Binding 2, DescriptorSet 0...NonWritable...ArrayStride 16
[[vk::binding(6, 1)]] RWBuffer<uint> counts : register(u9); // HAS: counts [Binding 6, DescriptorSet 1]...Buffer...R32ui>
RWTexture2D<float4> colors;                                 // HAS: colors [Binding 1, DescriptorSet 0]...Rgba32f>
RWTexture3D<int2> pairs;                                    // HAS: pairs [Binding 3, DescriptorSet 0]...Rg32i>
[[vk::image_format("rgba8")]]
RWTexture2D<float4> bytes : register(space3);               // HAS: bytes [Binding 0, DescriptorSet 3]...Rgba8>
[[vk::binding(8), vk::counter_binding(9)]]
AppendStructuredBuffer<float> queue;                        // HAS: StorageBuffer:...[Binding 9, DescriptorSet 0]
struct Pushed { uint index; };
[[vk::push_constant]] Pushed pushed;                        // HAS: PushConstant:pushed

[numthreads(8, 4, 2)]                                       // HAS: ExecutionMode(LocalSize, 8, 4, 2)
void main(uint3 id : SV_DispatchThreadID) {                 // HAS: BuiltIn GlobalInvocationId
    colors[id.xy] = float4(points[id.z], time);             // HAS: ImageWrite(UniformConstant:colors, _, _)
    bytes[id.xy] *= lights[pushed.index].color.x;           // HAS: ImageRead(UniformConstant:bytes, _)
    pairs[id] = counts[id.x];
    queue.Append(time);                                     // HAS: AtomicIAdd(StorageBuffer:..., 1, 0, 1)
}
