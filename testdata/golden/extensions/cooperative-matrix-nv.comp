// The first form of cooperative matrices, of floats and of integers.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix : require
#extension GL_NV_integer_cooperative_matrix : require
layout(binding = 0) buffer Data { float reals[64]; int integers[64]; };

void main() {
    fcoopmatNV<32, gl_ScopeSubgroup, 8, 8> tile;
    coopMatLoadNV(tile, reals, 0, 8, false);
    tile = coopMatMulAddNV(tile, tile, tile);
    coopMatStoreNV(icoopmatNV<32, gl_ScopeSubgroup, 8, 8>(tile), integers, 0, 8, true);
}
