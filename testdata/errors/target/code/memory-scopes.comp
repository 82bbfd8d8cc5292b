#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint flag; };
const int SHADER_CALL = 6;
void main() {
    atomicAdd(flag, 1u, gl_ScopeSubgroup, 0, 0); //~ ERROR E0303 `gl_ScopeSubgroup` 1.1
    atomicAdd(flag, 1u, SHADER_CALL, 0, 0); //~ ERROR E0302 `gl_ScopeShaderCallEXT`
    atomicAdd(flag, 1u, gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
    //~^ ERROR E0303 `gl_ScopeInvocation`
}
