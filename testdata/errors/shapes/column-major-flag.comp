// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix : require
layout(binding = 0) buffer Data { bool by_columns; float values[]; };
void main() {
    fcoopmatNV<32, gl_ScopeSubgroup, 8, 8> matrix;
    coopMatLoadNV(matrix, values, 0, 8, by_columns); //~ ERROR E0507 argument constant
}
