// FLAGS: --target-env=vulkan1.3
// HAS: EntryPoint(MeshEXT,
struct Work { uint meshlets[32]; };
struct Corner { float4 position : SV_Position; float2 uv : UV; };   // HAS: Output:...uv...[Location 0] (Array<f32x2, 6>)
struct Face {
    uint material : MATERIAL;               // HAS: Output:...material...Location 1, PerPrimitiveEXT] (Array<u32, 2>)
    bool is_culled : SV_CullPrimitive;      // HAS: BuiltIn CullPrimitiveEXT, PerPrimitiveEXT
};

[outputtopology("triangle")]                // HAS: ExecutionMode(OutputTrianglesEXT)
[numthreads(6, 1, 1)]
void main(
    uint lane : SV_GroupIndex,
    in payload Work work,                   // HAS: variable TaskPayloadWorkgroupEXT:...meshlets
    out vertices Corner corners[6],         // HAS: ExecutionMode(OutputVertices, 6)
    out indices uint3 triangles[2],         // HAS: [BuiltIn PrimitiveTriangleIndicesEXT...(Array<u32x3, 2>)
    out primitives Face faces[2]            // HAS: ExecutionMode(OutputPrimitivesEXT, 2)
) {
    SetMeshOutputCounts(5, 1);              // HAS: SetMeshOutputsEXT(5, 1)
    corners[lane].position = lane;
    corners[lane].uv = 0;
    if (lane > 0) return;
    triangles[0] = uint3(0, 1, 4);
    Face face = { work.meshlets[0], false };
    faces[0] = face;
}
