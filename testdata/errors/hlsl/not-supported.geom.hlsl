RasterizerOrderedTexture2D<float> ordered;      //~ ERROR E0305 rasterizer-ordered
struct Corner { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(
    point Corner corners[1],
    inout PointStream<Corner> first,
    inout PointStream<Corner> second            //~ ERROR E0305 several streams
) {
    first.Append(corners[0]);
}
