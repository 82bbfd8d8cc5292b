// Querying, reading and writing tensors, with and without operands.
// FLAGS: --target-env=vulkan1.3
#version 460
#extension GL_ARM_tensors : require
layout(binding = 0) uniform tensorARM<float, 3> volume;
layout(binding = 1) uniform tensorARM<int, 2> labels;

void main() {
    uint last = tensorSizeARM(volume, 2) - 1;
    float row[4];
    int label;
    tensorReadARM(volume, uint[](0, 1, last), row, gl_TensorOperandsOutOfBoundsValueARM, 0.5);
    tensorReadARM(labels, uint[](last, 2), label);
    tensorWriteARM(labels, uint[](last, 3), label + int(row[3]), gl_TensorOperandsNonTemporalARM);
}
