[[vk::constant_id(7)]] const int TAPS = 3;          // HAS: specialization constant TAPS [SpecId 7] (i32) = 3
[[vk::input_attachment_index(2)]] [[vk::binding(1)]]
SubpassInput<float4> earlier;                       // HAS: earlier [Binding 1, DescriptorSet 0, InputAttachmentIndex 2]

struct Blend {
    [[vk::location(0), vk::index(0)]] float4 color : SV_Target0;    // HAS: color...[Index 0, Location 0]
    [[vk::location(0), vk::index(1)]] float4 factor : SV_Target1;   // HAS: factor...[Index 1, Location 0]
};

[earlydepthstencil]                                 // HAS: ExecutionMode(EarlyFragmentTests)
Blend main([[vk::location(5)]] float4 tint : COLOR) { // HAS: tint...[Location 5]
    Blend result = { earlier.SubpassLoad(), tint }; // HAS: ImageRead(UniformConstant:earlier, (0, 0))
    [loop] for (int i = 0; i < TAPS; i++) {         // HAS: LoopControl(DONT_UNROLL)
        [flatten] if (tint.x > i) result.color *= tint; // HAS: SelectionControl(FLATTEN)
    }
    precise float exact = tint.x * tint.y + tint.z; // HAS: NoContraction on FMul
    result.factor.w = exact;                        // HAS: NoContraction on FAdd
    return result;
}
