// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_control_flow_attributes2 : require
layout(binding = 0) buffer Data { int count; int values[]; };

void main() {
    [[unroll]] for (int i = 0; i < 4; ++i) values[i] += i;
    [[dont_unroll, dependency_length(2)]] for (int i = 2; i < count; ++i) values[i] += values[i - 2];
    [[max_iterations(8)]] while (count > 100) count /= 2;
    [[flatten]] if (count < 0) count = 0;
    [[branch]] switch (count) { case 1: values[0] = 1; break; }
}
