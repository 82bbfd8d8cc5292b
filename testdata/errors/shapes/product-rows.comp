// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_NV_cooperative_vector : require
layout(binding = 0) buffer Weights { float weights[]; };
const int F32 = gl_ComponentTypeFloat32NV, ORDER = gl_CooperativeVectorMatrixLayoutRowMajorNV;
void main() {
    coopvecNV<float, 4> source = coopvecNV<float, 4>(1.0);
    coopvecNV<float, 8> result;
    coopVecMatMulNV(result, source, F32, weights, 0, F32, 8, 4, ORDER, false, 16);
    coopVecMatMulNV(result, source, F32, weights, 0, F32, 6, 4, ORDER, false, 16); //~ ERROR E0510 result component
}
