// Extensions that each lift one rule of the language.
// FLAGS: --target-env=vulkan1.3
#version 460
#extension GL_EXT_shader_image_load_formatted : require
#extension GL_EXT_spec_constant_composites : require
#extension GL_NV_explicit_typecast : require
#extension GL_NV_push_constant_bank : require
layout(constant_id = 0) const float SCALE = 2.0;
const mat2 STRETCH = mat2(SCALE, 0, 0, SCALE);
layout(binding = 0) uniform image2D any_format;
layout(binding = 1) uniform Palette { vec4 colors[4]; };
layout(push_constant, bank = 1) uniform Extra { int index; };

void main() {
    vec2 moved = STRETCH * imageLoad(any_format, ivec2(0)).xy;
    imageStore(any_format, ivec2((int) moved.x, 1), colors[index]);
}
