// A column-major matrix has a location for each column, and an entry point's resources keep their attributes.
float4 main(
    float3x4 placement,                         // HAS: Input:placement [Location 0]
    float4 corner,                              // HAS: Input:corner [Location 4]
    [[vk::binding(5, 2)]] uniform StructuredBuffer<float4> offsets              // HAS: [Binding 5, DescriptorSet 2]
) : SV_Position {
    return float4(mul(placement, corner), 1) + offsets[0];
}
