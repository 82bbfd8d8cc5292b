// Between the two stages of tessellation, locations follow the alphabetical order of the semantics.
struct Point { float3 position : POSITION; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float3 center : CENTER; };
