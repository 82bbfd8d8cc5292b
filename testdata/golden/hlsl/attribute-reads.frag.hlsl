// FLAGS: --target-env=vulkan1.3
// A read at another place finds its input through structs, swizzles and calls.
struct Inputs {
    float4 color : COLOR;
    nointerpolation float weight : WEIGHT;      // HAS: Input:weight [...PerVertexKHR
};
float2 at_centroid(float2 value) { return EvaluateAttributeCentroid(value); }   // HAS: InterpolateAtCentroid

typedef globallycoherent RWStructuredBuffer<float> Shared;
Shared totals;                                  // HAS: StorageBuffer:totals [...Coherent
Texture2D pictures[];
float scaled(float a, float b) { return a * b + b; }                            // HAS: NoContraction

[WaveOpsIncludeHelperLanes]                     // HAS: RequireFullQuadsKHR
float4 main(Inputs inputs) : SV_Target {
    Texture2D chosen = pictures[0];
    if (inputs.color.w > 0) chosen = pictures[1];                               // HAS: NonUniform
    precise float exact = scaled(inputs.color.x, totals[0]);
    return float4(at_centroid(inputs.color.zy), GetAttributeAtVertex(inputs.weight, 2), exact) + chosen[uint2(0, 0)];
}
