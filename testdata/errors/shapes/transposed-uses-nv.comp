// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
void main() {
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> sums;
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a;
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b;
    coopMatTransposeNV(b, sums);
    coopMatTransposeNV(a, sums); //~ ERROR E0510 matrix accumulator
    coopMatTransposeNV(b, a); //~ ERROR E0510 matrix accumulator
}
