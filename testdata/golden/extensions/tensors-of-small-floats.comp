#version 460
// FLAGS: --target-env=vulkan1.3
#extension GL_ARM_tensors : require
#extension GL_ARM_tensors_bfloat16 : require
#extension GL_ARM_tensors_float_e4m3 : require
#extension GL_ARM_tensors_float_e5m2 : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
layout(binding = 0) uniform tensorARM<bfloat16_t, 1> sums;
layout(binding = 1) uniform tensorARM<floate4m3_t, 1> weights;
layout(binding = 2) uniform tensorARM<floate5m2_t, 1> gradients;
void main() {
    uint at[1] = uint[](gl_GlobalInvocationID.x);
    floate4m3_t weight;
    floate5m2_t gradient;
    tensorReadARM(weights, at, weight);
    tensorReadARM(gradients, at, gradient);
    tensorWriteARM(sums, at, bfloat16_t(float(weight) * float(gradient)));
}
