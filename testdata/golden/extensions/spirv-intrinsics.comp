#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(extensions = ["SPV_KHR_shader_clock"], capabilities = [5055], id = 5056) uvec2 read_clock(uint scope);
spirv_instruction(set = "GLSL.std.450", id = 81) float clamp_without_nan(float value, float low, float high);
layout(binding = 0) buffer Timing { uvec2 time; float load; };

void main() {
    time = read_clock(3u);
    load = clamp_without_nan(load, 0.0, 1.0);
}
