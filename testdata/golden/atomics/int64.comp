#version 450
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
layout(binding = 0) buffer Visibility { uint64_t nearest; int64_t total; };
shared uint64_t local_nearest;

void main() {
    atomicMin(local_nearest, 0x100000002ul);
    atomicMax(nearest, local_nearest);
    atomicAdd(total, -5l);
    atomicMin(total, 6l);
    atomicCompSwap(nearest, 7ul, 8ul);
}
