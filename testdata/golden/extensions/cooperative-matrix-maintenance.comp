// The portable reductions, transposes and coordinates of cooperative matrices.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#define Tile(use) coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUse##use>
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uvec2 place; float data[]; };

float sum(const in float a, const in float b) { return a + b; }

void main() {
    Tile(Accumulator) tile, totals;
    Tile(B) turned;
    coopMatLoad(tile, data, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    coopMatReduceEXT(totals, tile, gl_CooperativeMatrixReduceColumnEXT, sum);
    coopMatTransposeEXT(turned, totals);
    coopMatStore(turned, data, 256, 16, gl_CooperativeMatrixLayoutRowMajor);
    place = coopMatGetCoordinateEXT(tile, 1);
}
