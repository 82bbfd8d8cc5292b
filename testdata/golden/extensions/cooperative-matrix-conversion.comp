#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_QCOM_cooperative_matrix_conversion : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { float row[8]; uint half_row[4]; };
void main() {
    float values[8] = row;
    coopmat<float, gl_ScopeSubgroup, 64, 8, gl_MatrixUseA> matrix;
    vectorToCoopmatQCOM(values, matrix);
    coopmatToVectorQCOM(matrix, values);
    uint bits[8], tail[4];
    bitcastQCOM(values, bits);
    extractSubArrayQCOM(bits, 4u, tail);
    half_row = tail;
}
