// FLAGS: --target-env=vulkan1.1
// The scopes: 1 is the device, 2 the workgroup and 3 the subgroup.
// The semantics: 8 is acquire-release, and 64 buffers, 256 `groupshared` and 2048 images.
RWStructuredBuffer<int> words : register(u0);
globallycoherent RWByteAddressBuffer bytes : register(u1);  // HAS: bytes...Coherent
RWTexture2D<uint> image : register(u2);                     // LACKS: words...Coherent
groupshared uint local;

[numthreads(64, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    InterlockedMin(words[1], -5);               // HAS: AtomicSMin(StorageBuffer:words...[1], 1, 0, 4294967291)
    InterlockedMin(local, 5);                   // HAS: AtomicUMin(Workgroup:local, ..., 0, 5)
    InterlockedOr(image[uint2(3, 4)], 6);       // HAS: AtomicOr(ImageTexelPointer(UniformConstant:image, (3, 4), 0), 1, 0, 6)
    // SPIR-V has the new value before the expected one.
    bytes.InterlockedCompareStore(8, 10, 20);   // HAS: AtomicCompareExchange(StorageBuffer:bytes...[2], 1, 0, 0, 20, 10)

    GroupMemoryBarrier();                       // HAS: MemoryBarrier(2, 264)
    DeviceMemoryBarrier();                      // HAS: MemoryBarrier(1, 2120)
    AllMemoryBarrier();                         // HAS: MemoryBarrier(1, 2376)
    GroupMemoryBarrierWithGroupSync();          // HAS: ControlBarrier(2, 2, 264)
    DeviceMemoryBarrierWithGroupSync();         // HAS: ControlBarrier(2, 1, 2120)
    AllMemoryBarrierWithGroupSync();            // HAS: ControlBarrier(2, 1, 2376)

    uint4 peers = WaveMatch(lane / 3);
    words[2] = WaveActiveMax(lane);             // HAS: GroupNonUniformUMax(3, Reduce, _)
    words[3] = WavePrefixSum(float(lane));      // HAS: GroupNonUniformFAdd(3, ExclusiveScan, _)
    words[4] = WaveMultiPrefixSum(lane, peers); // HAS: GroupNonUniformIAdd(3, PartitionedExclusiveScan
    words[5] = QuadReadAcrossDiagonal(lane);    // HAS: GroupNonUniformQuadSwap(3, _, 2)
}
