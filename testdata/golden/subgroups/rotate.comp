// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_rotate : require
layout(binding = 0) buffer Ring { float value; uint steps; };

void main() { value = subgroupRotate(value, steps) + subgroupClusteredRotate(value, 1, 8); }
