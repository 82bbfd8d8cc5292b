#version 450
#extension GL_ARB_shader_clock : require
#extension GL_EXT_shader_realtime_clock : require
layout(binding = 0) buffer Timing { uvec2 cycles; uvec2 time; };

void main() {
    cycles = clock2x32ARB();
    time = clockRealtime2x32EXT();
}
