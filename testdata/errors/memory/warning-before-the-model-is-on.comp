// The last atomic switches the Vulkan memory model on. What came before is still reported only once.
// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : warn
layout(binding = 0) buffer Data { uint flag; };
const int WORKGROUP = 2, QUEUE_FAMILY = 5, BUFFER = 0x40;
void main() {
    atomicAdd(flag, 1u);
    atomicAdd(flag, 1u, WORKGROUP, BUFFER, 0);
    //~^ WARNING W0304 `atomicAdd` GL_KHR_memory_scope_semantics
    //~^^ WARNING W0511 `gl_SemanticsRelaxed`
    atomicAdd(flag, 1u, QUEUE_FAMILY, 0, 0); //~ WARNING W0304 `atomicAdd` GL_KHR_memory_scope_semantics
}
