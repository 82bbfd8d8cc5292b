// Modes, decorations, storage classes, types and by-reference operands that the shader declares itself.
// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_decorate(11, 5014) out int stencil;
spirv_storage_class(6) float kept;
spirv_instruction(id = 61) float load_with(spirv_by_reference float pointer, spirv_literal int access);
#define Short spirv_type(capabilities = [22], id = 21, 16, 0)
spirv_instruction(id = 113) Short narrow(uint value);
spirv_instruction(id = 113) uint widen(Short value);
layout(location = 0) spirv_decorate(13) in float depth;

void main() {
    kept = depth;
    stencil = int(widen(narrow(uint(load_with(kept, 1)))));
}
