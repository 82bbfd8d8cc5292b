// FLAGS: --target-env=vulkan1.3
// HAS: ExecutionMode(OriginUpperLeft)
struct Varyings {
    float4 position : SV_Position;                  // HAS: Input: [BuiltIn FragCoord] (f32x4)
    centroid float2 uv : TEXCOORD0;                 // HAS: Input:...uv...[Centroid, Location 0]
    noperspective float depth : DEPTH0;             // HAS: Input:...depth...[Location 1, NoPerspective]
    nointerpolation float shade : SHADE;            // HAS: Input:...shade...[Flat, Location 2]
    sample float edge : EDGE;                       // HAS: Input:...edge...[Location 3, Sample]
    uint material : MATERIAL;                       // HAS: Input:...material...[Flat, Location 4]
    bool is_front : SV_IsFrontFace;                 // HAS: Input: [BuiltIn FrontFacing
    uint index : SV_SampleIndex;                    // HAS: Input: [BuiltIn SampleId, Flat]
};
struct Targets {
    uint2 ids : SV_Target3;                         // HAS: Output:...ids...[Location 3] (u32x2)
    float4 color : SV_Target;                       // HAS: Output:...color...[Location 0] (f32x4)
    uint coverage : SV_Coverage;                    // HAS: Output: [BuiltIn SampleMask] (Array<
    float depth : SV_DepthGreaterEqual;             // HAS: Output: [BuiltIn FragDepth]
};                                                  // HAS: ExecutionMode(DepthGreater)
                                                    // HAS: ExecutionMode(DepthReplacing)
Targets main(Varyings given) {
    clip(given.edge);                               // HAS: DemoteToHelperInvocation
    Targets result;
    result.color.x = ddx_fine(given.uv.x);          // HAS: DPdxFine(
    result.color.y = ddy_coarse(given.depth);       // HAS: DPdyCoarse(
    result.color.zw = EvaluateAttributeAtSample(given.uv, 2); // HAS: InterpolateAtSample(Input:...uv..., 2)
    result.ids = uint2(given.material, given.is_front);
    result.coverage = 1u << given.index;
    result.depth = given.position.z + given.shade;
    return result;
}
