#version 400
#extension GL_NV_gpu_shader5 : require
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) flat in double value;
layout(location = 0) out float color;

void main() {
    color = float(int64BitsToDouble(doubleBitsToInt64(value) + 1));
}
