#version 460
#extension GL_EXT_spirv_intrinsics : require

layout(binding = 0) uniform sampler2D pages[2][3];

spirv_instruction(id = 0) void inspect(sampler2D three[3]);

void main() {
    inspect(pages[1]); //~ ERROR E0303 array of arrays of descriptors
}
