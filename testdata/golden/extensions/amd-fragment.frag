// AMD's functions for textures, interpolation and cube maps, and its stencil tests.
#version 450
#extension GL_AMD_gcn_shader : require
#extension GL_AMD_shader_trinary_minmax : require
#extension GL_AMD_shader_fragment_mask : require
#extension GL_AMD_texture_gather_bias_lod : require
#extension GL_AMD_shader_image_load_store_lod : require
#extension GL_AMD_shader_explicit_vertex_parameter : require
#extension GL_AMD_shader_early_and_late_fragment_tests : require
#extension GL_ARB_shader_stencil_export : require
layout(early_and_late_fragment_tests_amd) in;
layout(binding = 0) uniform sampler2DMS samples;
layout(binding = 1) uniform sampler2D plain;
layout(binding = 2, rgba8) uniform image2D pyramid;
layout(location = 0) in vec3 direction;
layout(location = 1) __explicitInterpAMD in float corner;
layout(location = 0) out vec4 color;

void main() {
    color = fragmentFetchAMD(samples, ivec2(1, 2), fragmentMaskFetchAMD(samples, ivec2(1, 2)) & 15u);
    color += textureGatherLodAMD(plain, cubeFaceCoordAMD(direction), 2.0, 1) + imageLoadLodAMD(pyramid, ivec2(3), 4);
    color.a = mid3(interpolateAtVertexAMD(corner, 2), gl_BaryCoordSmoothAMD.x, cubeFaceIndexAMD(direction));
    gl_FragStencilRefARB = 3;
}
