#version 460
// FLAGS: --target-env=vulkan1.3
// Arguments that the mask of operands does not ask for are passed over.
#extension GL_ARM_tensors : require
layout(binding = 0) uniform tensorARM<float, 2> grid;
void main() {
    float cell;
    tensorReadARM(grid, uint[](1u, 2u), cell, gl_TensorOperandsNonTemporalARM, 1.0, 2.0, 3.0);
    tensorWriteARM(grid, uint[](2u, 1u), cell);
}
