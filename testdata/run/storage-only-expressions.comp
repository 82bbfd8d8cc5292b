// `?:` and constructors on types that can only be stored.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_16bit_storage : require
#include "buffers.glsl"
layout(binding = 2) buffer Scratch { f16vec4 halves; i16vec4 shorts; float16_t picked[3]; };

// INPUT: 3 -2
void main() {
    halves = f16vec4(float(inputs[0]) / 2.0);
    put(vec4(halves).xw);                                   // OUTPUT: 1.5 1.5
    halves = f16vec4(vec4(inputs[0], inputs[1], 8, 9));
    put(vec2(halves));                                      // OUTPUT: 3.0 -2.0
    shorts = i16vec4(inputs[1]);
    put(ivec2(shorts));                                     // OUTPUT: -2 -2

    picked[0] = float16_t(0.25);
    picked[1] = float16_t(0.75);
    for (int i = 0; i < 2; ++i) {
        picked[2] = inputs[i] > 0 ? picked[0] : picked[1];
        put(float(picked[2]));                              // OUTPUT: 0.25 0.75
    }
}
