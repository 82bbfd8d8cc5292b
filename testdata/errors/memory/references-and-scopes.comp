#version 460
// FLAGS: --target-env=vulkan1.3 -Wall
// What would lose a qualifier, or give an invalid module.
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_ARM_tensors : require
layout(constant_id = 0) const int COUNT = 4;
layout(buffer_reference) buffer List { int size; int items[]; };
layout(binding = 0) buffer Data { List list; int count; } data[2];
layout(binding = 1) uniform tensorARM<int, 1> tensor;
shared float tile[16][16];
void clear(List list) { list.size = 0; }
void main() {
    coherent List list = data[0].list;
    clear(list); //~ ERROR E0600 coherent
    list.size = list.items.length(); //~ ERROR E0509 reference
    atomicAdd(data[0].count, 1, 7, 0, 0); //~ ERROR E0511 gl_Scope
    coopMatStore(coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>(1), tile, 0, 16, 0); //~ ERROR E0510 dimension
    int nested[2][2];
    tensorReadARM(tensor, uint[](0), nested); //~ ERROR E0510 array
    list.size = int(tensorSizeARM(tensor, -1)); //~ ERROR E0510 from 0
    [[dependency_length(COUNT)]] for (int i = 0; i < COUNT; i++) list.items[i] = i; //~ WARNING W0608 ignored
}
