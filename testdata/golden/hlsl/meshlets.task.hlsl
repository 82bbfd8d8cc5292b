// FLAGS: --target-env=vulkan1.3
// HAS: EntryPoint(TaskEXT,
struct Work { uint meshlets[32]; };
groupshared Work work;                      // HAS: variable TaskPayloadWorkgroupEXT:...meshlets

[numthreads(32, 1, 1)]
void main(uint lane : SV_GroupIndex, uint group : SV_GroupID) {
    work.meshlets[lane] = group * 32 + lane;
    DispatchMesh(4, 2, 1, work);            // HAS: EmitMeshTasksEXT(4, 2, 1
}                                           // HAS: ControlBarrier(2, 2, 264)
