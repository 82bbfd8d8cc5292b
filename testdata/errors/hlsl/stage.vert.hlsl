Texture2D picture;
SamplerState smooth;

float4 main(
    float2 uv : UV,
    uint3 id : SV_DispatchThreadID,             //~ ERROR vertex
    uint odd : SV_VertexIndex                   //~ ERROR SV_V
) : SV_Position {
    if (uv.x < 0) discard;                      //~ ERROR E0302 discarded
    float slope = ddx(uv.x);                    //~ ERROR `ddx`
    return picture.SampleLevel(smooth, uv, slope);
}
