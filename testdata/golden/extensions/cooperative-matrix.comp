// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 32) in;
layout(binding = 0) readonly buffer Inputs { float16_t inputs[]; };
layout(binding = 1) buffer Outputs { float outputs[]; };

void main() {
    coopmat<float16_t, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
    coopmat<float16_t, gl_ScopeSubgroup, 8, 16, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum;
    coopMatLoad(a, inputs, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, inputs, 128, 8, gl_CooperativeMatrixLayoutColumnMajor);
    coopMatLoad(sum, outputs, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    sum = coopMatMulAdd(a, b, sum);
    for (int i = 0; i < sum.length(); ++i) sum[i] = max(sum[i], 0.0);
    coopMatStore(sum, outputs, 256, 16, gl_CooperativeMatrixLayoutRowMajor);
}
