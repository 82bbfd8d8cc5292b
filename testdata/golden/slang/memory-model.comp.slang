// FLAGS: --target-env=vulkan1.2 -capability vk_mem_model
// HAS: MemoryModel(Logical, Vulkan)
// This model has no `Coherent`: each access says so itself.
// LACKS: Coherent
globallycoherent RWStructuredBuffer<int> mailbox;

[numthreads(1, 1, 1)]
void main() {
    mailbox[0] = mailbox[1];
    // HAS: Load(MemoryAccess(MAKE_POINTER_VISIBLE | NON_PRIVATE_POINTER)...) of StorageBuffer:mailbox...[1]
    // HAS: Store(MemoryAccess(MAKE_POINTER_AVAILABLE | NON_PRIVATE_POINTER)...) of StorageBuffer:mailbox...[0]
}
