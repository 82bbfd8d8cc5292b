// Integer functions, atomics on half vectors, and builtins that say where an invocation runs.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_INTEL_shader_integer_functions2 : require
#extension GL_NV_shader_atomic_fp16_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_ARM_shader_core_builtins : require
#extension GL_EXT_device_group : require
#extension GL_AMD_shader_ballot : require
layout(binding = 0) buffer Data { uint u; int i; f16vec2 pair; };

void main() {
    u = addSaturate(countLeadingZeros(u), gl_CoreIDARM) + absoluteDifference(i, gl_DeviceIndex);
    i = minInvocationsNonUniformAMD(averageRounded(i, 7));
    atomicAdd(pair, f16vec2(1, 2));
}
