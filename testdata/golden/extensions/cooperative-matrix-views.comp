// Tensor layouts with slices and clamps, a permuting view, and changing a matrix's use.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#define Tile(use) coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUse##use>
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { float data[]; };

void main() {
    tensorLayoutNV<2, gl_CooperativeMatrixClampModeConstantNV> tensor =
        createTensorLayoutNV(2, gl_CooperativeMatrixClampModeConstantNV);
    tensor = setTensorLayoutStrideNV(setTensorLayoutBlockSizeNV(tensor, 1, 4), 40, 1);
    tensor = sliceTensorLayoutNV(setTensorLayoutClampValueNV(tensor, 9), 2, 16, 3, 16);
    tensorViewNV<2, false, 1, 0> view = setTensorViewClipNV(createTensorViewNV(2, false, 1, 0), 0, 8, 1, 12);

    Tile(Accumulator) sums;
    Tile(B) turned;
    coopMatLoadTensorNV(sums, data, 0, tensor, view);
    coopMatTransposeNV(turned, sums);
    sums = coopMatMulAdd(Tile(A)(sums), turned, sums);
    coopMatStoreTensorNV(sums, data, 512, tensor, view);
}
