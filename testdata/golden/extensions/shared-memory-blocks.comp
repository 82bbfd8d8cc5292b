// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 4) in;
shared AsFloats { float floats[4]; };
shared AsWords { uvec4 words; };
layout(binding = 0) buffer Result { uvec4 result; };

void main() {
    floats[gl_LocalInvocationIndex] = gl_LocalInvocationIndex;
    barrier();
    result = words;
}
