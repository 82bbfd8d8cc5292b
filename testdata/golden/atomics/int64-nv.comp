#version 450
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_NV_shader_atomic_int64 : require
layout(binding = 0) buffer Totals { uint64_t bytes; };
void main() { atomicAdd(bytes, 1ul << 33); }
