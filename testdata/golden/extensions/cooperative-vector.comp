// One layer of a neural network, and the accumulations that train it.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define HALF gl_ComponentTypeFloat16NV
layout(binding = 0) buffer Weights { float16_t weights[]; };
layout(binding = 1) buffer Signals { float16_t signals[]; };

void main() {
    coopvecNV<float16_t, 8> features;
    coopvecNV<float16_t, 4> hidden;
    coopVecLoadNV(features, signals, 16);
    coopVecMatMulAddNV(hidden, features, HALF, weights, 64, HALF, weights, 256, HALF, 4, 8,
        gl_CooperativeVectorMatrixLayoutRowMajorNV, false, 16);
    hidden = max(hidden, coopvecNV<float16_t, 4>(0));
    coopVecStoreNV(hidden, signals, 32);
    coopVecReduceSumAccumulateNV(hidden, weights, 512);
    coopVecOuterProductAccumulateNV(hidden, features, weights, 1024, 0,
        gl_CooperativeVectorMatrixLayoutTrainingOptimalNV, HALF);
}
