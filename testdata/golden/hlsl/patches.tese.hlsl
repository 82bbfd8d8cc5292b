#include "patch.hlsl"
// HAS: EntryPoint(TessellationEvaluation,

[domain("tri")]                             // HAS: ExecutionMode(Triangles)
float4 main(
    const OutputPatch<Point, 3> points,     // HAS: Input:...position...[Location 1] (Array<f32x3,
    Factors factors,                        // HAS: Input:...center...[Location 0, Patch] (f32x3)
    float3 weights : SV_DomainLocation      // HAS: Input: [BuiltIn TessCoord
) : SV_Position {                           // HAS: Output: [BuiltIn Position]
    return float4(points[1].position * weights + factors.center, factors.inside);
}
