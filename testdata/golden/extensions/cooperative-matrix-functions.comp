// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_buffer_reference : require
#define Tile coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator>
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { float data[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Block { float scale; };

float decode(const in Block block, const in uint at[2], const in uint inside[2]) { return block.scale * inside[1]; }
float larger(const in float a, const in float b) { return max(a, b); }
float masked(const in uint row, const in uint column, const in float value) { return row < column ? 0.0 : value; }

void main() {
    tensorLayoutNV<2> tensor = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 16, 16);
    Tile tile, maxima;
    coopMatLoadTensorNV(tile, data, 0, tensor, decode);
    coopMatPerElementNV(tile, tile, masked);
    coopMatReduceNV(maxima, tile, gl_CooperativeMatrixReduceRowNV, larger);
    coopMatStoreTensorNV(maxima, data, 256, tensor);
}
