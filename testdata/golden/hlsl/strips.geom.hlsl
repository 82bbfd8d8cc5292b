// HAS: EntryPoint(Geometry,
struct Corner { float4 position : SV_Position; float2 uv : UV; };   // HAS: Input:...uv...[Location 0] (Array<f32x2, 4>)
struct Layered { Corner corner; uint layer : SV_RenderTargetArrayIndex; }; // HAS: Output: [BuiltIn Layer]

void emit(inout TriangleStream<Layered> stream, Corner corner, uint layer) {
    Layered vertex = { corner, layer };
    stream.Append(vertex);                  // HAS: EmitVertex()
}

[maxvertexcount(6)]                         // HAS: ExecutionMode(OutputVertices, 6)
[instance(2)]                               // HAS: ExecutionMode(Invocations, 2)
void main(
    lineadj Corner corners[4],              // HAS: ExecutionMode(InputLinesAdjacency)
    inout TriangleStream<Layered> stream,   // HAS: ExecutionMode(OutputTriangleStrip)
    uint instance : SV_GSInstanceID         // HAS: Input: [BuiltIn InvocationId]
) {
    for (int i = 0; i < 3; i++) emit(stream, corners[i], instance);
    stream.RestartStrip();                  // HAS: EndPrimitive()
}
