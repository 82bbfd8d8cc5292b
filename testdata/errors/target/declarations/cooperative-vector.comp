#version 450
#extension GL_NV_cooperative_vector : require
layout(binding = 0) buffer Data { float values[]; };
void main() { coopVecStoreNV(coopvecNV<float, 4>(1.0), values, 0); }
//~^ ERROR E0303 cooperative operation 1.3
//~^^ ERROR E0303 Vulkan memory 1.3
