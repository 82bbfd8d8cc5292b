// FLAGS: --target-env=vulkan1.1
[[vk::ext_capability(5055)]]                        // HAS: Capability(ShaderClockKHR)
[[vk::ext_extension("SPV_KHR_shader_clock")]]       // HAS: Extension(SPV_KHR_shader_clock)
[[vk::ext_instruction(5056)]]
uint2 read_clock(uint scope);

[[vk::ext_instruction(13, "GLSL.std.450")]]
float sine(float angle);

RWStructuredBuffer<float> results : register(u0);

[numthreads(1, 1, 1)]
void main() {
    results[0] = read_clock(3).x;                   // HAS: ReadClockKHR(3) -> u32x2
    results[1] = sine(results[2]);                  // HAS: GLSL.std.450 Sin
}
