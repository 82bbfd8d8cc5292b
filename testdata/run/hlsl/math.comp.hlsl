// Each result is rounded to hundredths, since devices differ in the last bits.
#include "buffers.hlsl"
// INPUT: 2.0 0x7f800000 0x7fc00000

void near(float value) { put(int(round(value * 100))); }
void near(float3 value) { near(value.x); near(value.y); near(value.z); }

[numthreads(1, 1, 1)]
void main() {
    float two = asfloat(inputs[0]), infinite = asfloat(inputs[1]), undefined = asfloat(inputs[2]);
    near(float3(rcp(two), rsqrt(two), pow(two, 3)));            // OUTPUT: 50 71 800
    near(float3(log10(two), log2(two), log(two)));              // OUTPUT: 30 100 69
    near(float3(exp(two), exp2(-two), ldexp(3.0f, two)));       // OUTPUT: 739 25 1200
    near(float3(atan2(two, -1.0f), degrees(two), radians(two * 90))); // OUTPUT: 203 11459 314
    near(float3(smoothstep(1.0f, 5.0f, two), step(two, 2.0f), ceil(-two / 3))); // OUTPUT: 16 100 0
    near(float3(length(-two), distance(float2(two, 0), float2(5, 4)), normalize(-two))); // OUTPUT: 200 500 -100
    near(reflect(float3(two, -1, 0), float3(0, 1, 0)));         // OUTPUT: 200 100 0
    near(refract(float3(0.6f, -0.8f, 0), float3(0, 1, 0), 1 / two)); // OUTPUT: 30 -95 0
    near(faceforward(float3(1, two, 3), float3(0, 1, 0), float3(0, two, 0))); // OUTPUT: -100 -200 -300
    near(lit(0.25f, 1 / two, 4).xyz);                           // OUTPUT: 100 25 6
    near(dst(float4(0, two, 3, 0), float4(0, 4, 0, 5)).yzw);    // OUTPUT: 800 300 500
    put(int3(isinf(float3(two, infinite, undefined))));         // OUTPUT: 0 1 0
    put(int3(isnan(float3(two, infinite, undefined))));         // OUTPUT: 0 0 1
    put(int3(isfinite(float3(two, infinite, undefined))));      // OUTPUT: 1 0 0

    // Where one operand is not a number, the other is taken.
    put(float4(min(float2(undefined, two), float2(two, undefined)), max(float2(undefined, two), float2(two, undefined))));
                                                                // OUTPUT: 2.0 2.0 2.0 2.0
    put(int2(undefined != two, undefined == two));              // OUTPUT: 1 0
    put(D3DCOLORtoUBYTE4(float4(1, 0, 1 / two, 0)));            // OUTPUT: 127 0 255 0
}
