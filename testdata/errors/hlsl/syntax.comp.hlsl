// Parsing goes on after each mistake.
struct Light { float3 color };                  //~ ERROR expected `;`

[numthreads(1, 1, 1)]
void main() {
    int a = 1 +;                                //~ ERROR expected expression
    float2 b = float2(1, 2;                     //~ ERROR expected `)`
    int c = 3
    int d = 4;                                  //~ ERROR expected `;`
}
