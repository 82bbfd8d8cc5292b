// FLAGS: --target-env=vulkan1.2
// HAS: MemoryModel(PhysicalStorageBuffer64, GLSL450)
// Behind a pointer, the layout is scalar.
struct Node { float weight; float3 place; Node* next; }
// HAS: PushConstant:...weight [Offset 0]: f32, place [Offset 4]: f32x3, next [Offset 16]

[numthreads(1, 1, 1)]
void main(uniform Node* first, uniform float* sums) {
    for (var node = first; node != nullptr; node = node->next)
        sums[1] += node.weight;     // HAS: Store(MemoryAccess(ALIGNED), 4) of PhysicalStorageBuffer:
}
