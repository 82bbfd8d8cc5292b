#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_QCOM_multiple_wait_queues : require
layout(binding = 0) buffer Data { uint count; uint values[]; };
void main() {
    [[multiple_wait_queuesQCOM(2)]] for (uint i = 0u; i < count; i++) values[i] = i;
}
