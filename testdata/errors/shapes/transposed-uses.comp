// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
void main() {
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> sums;
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a;
    coopMatTransposeEXT(a, sums);
    coopMatTransposeEXT(sums, sums); //~ ERROR E0510 matrix accumulator
    coopMatTransposeEXT(a, a); //~ ERROR E0510 matrix accumulator
}
