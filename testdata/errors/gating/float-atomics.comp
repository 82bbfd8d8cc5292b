#version 450
#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) buffer Data { float value; };

void main() {
    atomicAdd(value, 1.0);
    atomicMax(value, 1.0); //~ ERROR E0300 GL_EXT_shader_atomic_float2
}
