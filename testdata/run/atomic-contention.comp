#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_atomic_float : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Output { uint64_t wide; uint sum; uint winners; float halves; uint bins[3]; };
shared uint partial, claimed;

void main() {
    uint id = gl_LocalInvocationIndex;
    if (id == 0) partial = claimed = 0;
    barrier();
    atomicAdd(wide, 0x80000001ul);                                  // OUTPUT: 64 32
    atomicAdd(partial, id);
    barrier();
    if (id == 0) sum = partial;                                     // OUTPUT: 2016
    if (atomicCompSwap(claimed, 0u, id + 1) == 0) atomicAdd(winners, 1u); // OUTPUT: 1
    atomicAdd(halves, 0.5);                                         // OUTPUT: 32.0
    atomicAdd(bins[id % 3], 1u);                                    // OUTPUT: 22 21 21
}
