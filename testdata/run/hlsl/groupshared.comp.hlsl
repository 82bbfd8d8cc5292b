// More invocations than any wave has, so that a lost barrier shows.
RWStructuredBuffer<uint> outputs : register(u0);

struct Cell { uint sum; bool is_last; };
groupshared Cell cells[256];

void scan(uint index) {
    for (uint reach = 1; reach < 256; reach *= 2) {
        uint before = index >= reach ? cells[index - reach].sum : 0;
        GroupMemoryBarrierWithGroupSync();
        cells[index].sum += before;
        GroupMemoryBarrierWithGroupSync();
    }
}

[numthreads(16, 8, 2)]
void main(uint index : SV_GroupIndex, uint3 local : SV_GroupThreadID, uint2 global : SV_DispatchThreadID) {
    cells[index].sum = index;
    cells[index].is_last = all(local == uint3(15, 7, 1));
    GroupMemoryBarrierWithGroupSync();
    scan(index);
    if (index < 3) outputs[index] = cells[255 - 100 * index].sum;   // OUTPUT: 32640 12090 1540
    if (cells[255 - index].is_last) outputs[3] = index + 1;         // OUTPUT: 1
    if (index == 181) outputs[4] = global.x * 100 + global.y * 10 + local.z; // OUTPUT: 531
}
