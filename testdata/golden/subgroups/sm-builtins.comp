// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_NV_shader_sm_builtins : require
layout(binding = 0) buffer Occupancy { uint warps[]; };

void main() { warps[gl_SMIDNV * gl_WarpsPerSMNV + gl_WarpIDNV] = gl_SMCountNV; }
