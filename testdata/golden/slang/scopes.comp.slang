// FLAGS: --target-env=vulkan1.2
// The scopes: 1 is the device, 2 the workgroup and 3 the subgroup.
// The semantics: 2 is acquire, 4 release and 8 both; 64 is buffers, 256 `groupshared` and 2048 images.
// An atomic that is not relaxed orders all three kinds of memory.
struct Cells { Atomic<int> whole; Atomic<float> real; Atomic<uint64_t> wide; }
RWStructuredBuffer<Cells> cells;
groupshared Atomic<uint> local;

[numthreads(64, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    cells[0].whole.max(5);                                  // HAS: AtomicSMax(StorageBuffer:...whole..., 1, 0, 5)
    cells[0].whole.store(6, MemoryOrder.Release);           // HAS: AtomicStore(StorageBuffer:...whole..., 1, 2372, 6)
    cells[0].real.add(1.5, MemoryOrder.AcquireRelease);     // HAS: AtomicFAddEXT(StorageBuffer:...real..., 1, 2376, 1.5)
    cells[0].wide.min(7);                                   // HAS: AtomicUMin(StorageBuffer:...wide..., 1, 0, 7)
    let seen = local.load(MemoryOrder.Acquire);             // HAS: AtomicLoad(Workgroup:local..., 2370)
    local.compareExchange(10, 20);                          // HAS: AtomicCompareExchange(Workgroup:local..., 0, 0, 20, 10)
    // HAS: Capability(Int64Atomics)
    // HAS: Capability(AtomicFloat32AddEXT)

    GroupMemoryBarrierWithGroupSync();                      // HAS: ControlBarrier(2, 2, 264)
    GroupMemoryBarrierWithWaveSync();                       // HAS: ControlBarrier(3, 3, 264)
    DeviceMemoryBarrier();                                  // HAS: MemoryBarrier(1, 2120)
    cells[1].whole = int(WaveMultiSum(seen, WaveMatch(lane / 3))); // HAS: GroupNonUniformIAdd(3, PartitionedReduce
    cells[2].whole = int(WaveRotate(seen, 2));              // HAS: GroupNonUniformRotateKHR(3, _, 2)
}
