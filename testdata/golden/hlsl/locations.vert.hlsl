// HAS: EntryPoint(Vertex, _, main)
struct Vertex {
    float3 position : POSITION;         // HAS: Input:...position...[Location 0] (f32x3)
    float2x4 turn : TURN;               // HAS: Input:...turn...[Location 1] (f32x4x2)
    uint2 joints : BLENDINDICES;        // HAS: Input:...joints...[Location 3] (u32x2)
};
struct Varyings {
    float4 position : SV_Position;      // HAS: Output: [BuiltIn Position] (f32x4)
    float2 uvs[2] : TEXCOORD3;          // HAS: Output:...uvs...[Location 0] (Array<f32x2, 2>)
    uint joint : JOINT;                 // HAS: Output:...joint...[Location 2] (u32)
    float2 near : SV_ClipDistance0;
    float far : SV_ClipDistance1;       // HAS: Output: [BuiltIn ClipDistance] (Array<f32, 3>)
    [[vk::builtin("PointSize")]] float size : PSIZE; // HAS: Output: [BuiltIn PointSize] (f32)
};

// HAS: Input: [BuiltIn VertexIndex]
// HAS: Input: [BuiltIn InstanceIndex]
// LACKS: BuiltIn Base
Varyings main(Vertex vertex, uint id : SV_VertexID, uint instance : SV_InstanceID, out float fog : FOG) {
    Varyings result = (Varyings)0;
    result.position = mul(vertex.position.xy, vertex.turn);
    result.joint = vertex.joints.x + id + instance;
    fog = 0.5;                          // HAS: Output:...fog...[Location 3] (f32)
    return result;
}
