#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require

// Sums a buffer with one atomic addition for each subgroup.
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer Sum { uint sum; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint part = subgroupAdd(index < values.length() ? values[index] : 0);
    if (subgroupElect()) {
        atomicAdd(sum, part, gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
    }
}
