// A cooperative access claims no more alignment than its reference has.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) buffer Loose { float values[]; };
layout(buffer_reference, buffer_reference_align = 8) buffer Paired { float values[]; };
layout(push_constant) uniform Addresses { Loose source; Paired target; };

void main() {
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> tile;
    coopMatLoad(tile, source.values, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    coopMatStore(tile, target.values, 0, 8, gl_CooperativeMatrixLayoutColumnMajor);
}
