#version 450
// FLAGS: --target-env=vulkan1.1
#extension GL_AMD_gpu_shader_int16 : require
layout(binding = 0) buffer Data { u16vec4 counts; i16vec4 deltas; };
void main() {
    deltas *= 3s;
    counts = min(counts, deltas);
}
