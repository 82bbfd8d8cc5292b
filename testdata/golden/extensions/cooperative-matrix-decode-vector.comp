#version 450
// FLAGS: --target-env=vulkan1.3
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_matrix_decode_vector : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float16_t data[]; };
layout(buffer_reference, buffer_reference_align = 2) buffer Chunk { float16_t scale; };

float16_t decodeOne(const in Chunk chunk, const in uint block[2], const in uint within[2]) { return chunk.scale; }
f16vec4 decodeFour(const in Chunk chunk, const in uint block[2], const in uint within[2]) {
    return f16vec4(chunk.scale);
}

void main() {
    tensorLayoutNV<2> tensor = setTensorLayoutBlockSizeNV(createTensorLayoutNV(2), 1, 4);
    coopmat<float16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> weights;
    coopMatLoadTensorNV(weights, data, 0, tensor, decodeOne, decodeFour);
    coopMatStore(weights, data, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
