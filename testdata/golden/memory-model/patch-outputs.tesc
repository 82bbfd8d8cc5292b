// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(vertices = 4) out;
layout(location = 0) out float weight[];

void main() {
    weight[gl_InvocationID] = gl_in[gl_InvocationID].gl_Position.w;
    barrier();
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsOutput, gl_SemanticsRelease);
    gl_TessLevelOuter[gl_InvocationID] = weight[0];
}
