#version 450
layout(binding = 0) buffer Facts { int version, vulkan, line, moved_line, has_ballot; };

void main() {
    version = __VERSION__;
    vulkan = VULKAN;
    line = __LINE__;
#line 200
    moved_line = __LINE__;
#ifdef GL_KHR_shader_subgroup_ballot
    has_ballot = GL_KHR_shader_subgroup_ballot;
#endif
}
