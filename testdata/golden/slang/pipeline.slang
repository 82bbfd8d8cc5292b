// One file, from which each test takes the entry point of its stage. In the module it is called `main`.
struct Corner { float4 position : SV_Position; float2 uv; uint material; }
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; }
struct Work { uint first; }
groupshared Work work;

[shader("vertex")]
Corner place(float3 position, float2 uv, uint id : SV_VertexID, uint instance : SV_InstanceID) {
    return { float4(position, 1), uv, id + instance };
}

Factors factors(InputPatch<Corner, 4> corners) { return { { 1, 2, 3, 4 }, { 5, corners[0].uv.x } }; }

[shader("hull"), domain("quad"), partitioning("integer"), outputtopology("triangle_ccw")]
[outputcontrolpoints(4), patchconstantfunc("factors")]
Corner control(InputPatch<Corner, 4> corners, uint id : SV_OutputControlPointID) { return corners[id]; }

[shader("domain"), domain("quad")]
Corner evaluate(Factors factors, float2 at : SV_DomainLocation, const OutputPatch<Corner, 4> corners) {
    return { lerp(corners[0].position, corners[1].position, at.x), at * factors.inside[1], corners[3].material };
}

[shader("geometry"), maxvertexcount(2)]
void outline(triangle Corner corners[3], inout LineStream<Corner> lines) {
    lines.Append(corners[0]);
    lines.Append(corners[2]);
    lines.RestartStrip();
}

[shader("fragment")]
float4 shade(Corner corner, out float depth : SV_Depth) : SV_Target {
    if (corner.material == 0) discard;
    depth = corner.position.z;
    return float4(corner.uv, fwidth(corner.uv));
}

[shader("amplification"), numthreads(1, 1, 1)]
void amplify(uint group : SV_GroupID) {
    work.first = group;
    DispatchMesh(4, 2, 1, work);
}

[shader("mesh"), numthreads(2, 1, 1), outputtopology("line")]
void build(uint lane : SV_GroupIndex, in payload Work given, OutputVertices<Corner, 2> corners, OutputIndices<uint2, 1> lines) {
    SetMeshOutputCounts(2, 1);
    corners[lane] = { float4(lane), float2(0), given.first };
    lines[0] = uint2(0, 1);
}
