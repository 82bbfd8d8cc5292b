// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(capabilities = [5283], id = 5295) void setMeshOutputs(uint vertices, uint primitives);
void main() { setMeshOutputs(3u, 1u); } //~ ERROR E0303 GL_EXT_mesh_shader 1.4
