// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_NV_cooperative_matrix2 : require
void main() {
    tensorLayoutNV<2> grid = createTensorLayoutNV(2);
    grid = setTensorLayoutDimensionNV(grid, 8, 8);
    grid = setTensorLayoutDimensionNV(grid, 8); //~ ERROR E0510 value dimension
    grid = setTensorLayoutStrideNV(grid, 64, 8, 1); //~ ERROR E0510 value dimension
    grid = sliceTensorLayoutNV(grid, 0, 4, 0, 4);
    grid = sliceTensorLayoutNV(grid, 0, 4); //~ ERROR E0510 offset span
}
