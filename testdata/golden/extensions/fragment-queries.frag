// Coverage, density, votes within quads, and levels of detail for shadow arrays.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_EXT_fragment_invocation_density : require
#extension GL_NV_conservative_raster_underestimation : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_quad_control : require
#extension GL_EXT_texture_shadow_lod : require
#extension GL_NV_sample_mask_override_coverage : require
layout(full_quads) in;
layout(override_coverage) out int gl_SampleMask[];
layout(binding = 0) uniform sampler2DArrayShadow cascades;
layout(location = 0) in vec4 at;
layout(location = 0) out float light;

void main() {
    light = textureLod(cascades, at, float(gl_FragSizeEXT.x));
    gl_SampleMask[0] = int(subgroupQuadAny(gl_FragFullyCoveredNV));
}
