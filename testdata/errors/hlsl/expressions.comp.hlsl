struct Light { float3 color; };
StructuredBuffer<float> heights;
cbuffer Frame { float time; };
void fill(out float value) { value = 1; }
int pick(int a, float b) { return 1; }
int pick(float a, int b) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    Light light = { 1, 2, 3 };
    float3 v = light.colour;            //~ ERROR `colour` `color`
    float a = hieghts[0];               //~ ERROR E0400 `heights`
    float4 wider = float2(1, 2);        //~ ERROR `float2` `float4`
    float b = float2(1, 2).z;           //~ ERROR `z`
    float3 few = float3(1, 2);          //~ ERROR `float3`
    Light many = { 1, 2, 3, 4 };        //~ ERROR `Light`
    int c = light + 1;                  //~ ERROR `+` `Light`
    float d = 1.5 << 2;                 //~ ERROR `<<`
    heights[0] = 1;                     //~ ERROR E0505
    time = 1;                           //~ ERROR E0505
    fill(2.0);                          //~ ERROR E0505
    pick(1, 1);                         //~ ERROR `pick`
    dot(light, 1);                      //~ ERROR E0503 `dot`
    mul((float2x3)1, (float4x4)1, 2);   //~ ERROR E0503 `mul`
    int pair[2] = { 1, 2 };
    pair[2] = 0;                        //~ ERROR E0508
    int sized[pair[0]];                 //~ ERROR constant
    uint local = 0;
    InterlockedAdd(local, 1);           //~ ERROR E0510 `groupshared`
    break;                              //~ ERROR `break`
}
