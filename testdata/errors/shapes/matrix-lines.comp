// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_QCOM_cooperative_matrix_conversion : require
void main() {
    float eight[8], four[4];
    int signed_words[8];
    uint words[8];
    bitcastQCOM(eight, words);
    bitcastQCOM(four, words); //~ ERROR E0510 arrays same

    coopmat<float, gl_ScopeSubgroup, 64, 8, gl_MatrixUseA> a;
    coopmat<float, gl_ScopeSubgroup, 8, 64, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 64, 4, gl_MatrixUseA> narrow;
    vectorToCoopmatQCOM(words, a);
    vectorToCoopmatQCOM(eight, b);
    vectorToCoopmatQCOM(four, a); //~ ERROR E0510 one row
    vectorToCoopmatQCOM(signed_words, a); //~ ERROR E0510 one row
    vectorToCoopmatQCOM(four, narrow); //~ ERROR E0510 one row
    coopmatToVectorQCOM(a, four); //~ ERROR E0510 one row
}
