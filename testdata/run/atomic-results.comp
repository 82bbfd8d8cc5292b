#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "buffers.glsl"

layout(binding = 2) buffer Scratch { int signed_word; uint unsigned_word; };

// Each returns what the one before it left.
void main() {
    put(atomicAdd(signed_word, 5));                         // OUTPUT: 0
    put(atomicMin(signed_word, -3));                        // OUTPUT: 5
    put(atomicMax(signed_word, 12));                        // OUTPUT: -3
    put(atomicAnd(signed_word, 10));                        // OUTPUT: 12
    put(atomicOr(signed_word, 3));                          // OUTPUT: 8
    put(atomicXor(signed_word, 6));                         // OUTPUT: 11
    put(atomicCompSwap(signed_word, 99, 1));                // OUTPUT: 13
    put(atomicCompSwap(signed_word, 13, 2));                // OUTPUT: 13
    put(atomicExchange(signed_word, 0));                    // OUTPUT: 2

    atomicStore(unsigned_word, 1u, gl_ScopeDevice, 0, 0);
    put(atomicMax(unsigned_word, 0x80000000u));             // OUTPUT: 1
    put(atomicMin(unsigned_word, 4u));                      // OUTPUT: 0x80000000
    put(atomicLoad(unsigned_word, gl_ScopeDevice, 0, 0));   // OUTPUT: 4
}
