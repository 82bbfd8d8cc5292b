#version 450
#extension GL_QCOM_cooperative_matrix_conversion : require
layout(binding = 0) buffer Data { float values[8]; uint bits[8]; };
void main() { bitcastQCOM(values, bits); } //~ ERROR E0303 cooperative operation 1.3
