// A scope cannot depend on a specialization constant.
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(constant_id = 0) const int REACH = 1;
layout(binding = 0) buffer Data { int total; };

void main() {
    atomicMax(total, 3, REACH + 1, 0, 0); //~ ERROR E0507
    atomicLoad(total, REACH + 1, 0, 0); //~ ERROR E0507
    controlBarrier(REACH + 1, gl_ScopeWorkgroup, 0, 0); //~ ERROR E0507
}
