// FLAGS: --target-env=vulkan1.3
struct Corner { float4 at : SV_Position; }
cbuffer Open { float spread[]; float tail; }                    //~ ERROR E0509
RWStructuredBuffer<Atomic<uint>> counters;
void assign() { counters[0] = counters[1]; }                    //~ ERROR `Atomic`
void single(out vertices Corner corner) {}                      //~ ERROR arrays

[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Corner corners[3], out indices uint2 sides[1]) {         //~ ERROR corners
    SetMeshOutputCounts(7, 1);                                  //~ ERROR declared
}
