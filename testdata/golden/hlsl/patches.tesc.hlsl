#include "patch.hlsl"
// HAS: EntryPoint(TessellationControl,
// HAS: Input:...position...[Location 0] (Array<f32x3,
// HAS: Output:...position...[Location 1] (Array<f32x3, 3>)
// HAS: Output:...center...[Location 0, Patch] (f32x3)
// HAS: Output: [BuiltIn TessLevelOuter, Patch] (Array<f32, 4>)
// HAS: Output: [BuiltIn TessLevelInner, Patch] (Array<f32, 2>)

// This reads what other invocations wrote.
// HAS: ControlBarrier(2,
Factors factors(const OutputPatch<Point, 3> points) {
    Factors result = { 2, 3, 4, 5, points[0].position + points[2].position };
    return result;
}

[domain("tri")]                             // HAS: ExecutionMode(Triangles)
[partitioning("fractional_odd")]            // HAS: ExecutionMode(SpacingFractionalOdd)
[outputtopology("triangle_cw")]             // HAS: ExecutionMode(VertexOrderCw)
[outputcontrolpoints(3)]                    // HAS: ExecutionMode(OutputVertices, 3)
[patchconstantfunc("factors")]
Point main(InputPatch<Point, 4> points, uint id : SV_OutputControlPointID) { // HAS: BuiltIn InvocationId
    return points[id + 1];
}
