Sampler2D map;
[shader("vertex")] float4 place(float3 inPos, uint2 ids) : SV_Position { return float4(inPos, ids.x); }
[shader("fragment")] float4 shade(float4 at : SV_Position) : SV_Target { return map.Sample(at.xy); }
