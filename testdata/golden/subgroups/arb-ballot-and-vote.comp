#version 450
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
layout(binding = 0) buffer Lanes { uint64_t below; float value; bool any_negative; };

void main() {
    below = ballotARB(value > 0.0) & gl_SubGroupLtMaskARB;
    value = readInvocationARB(value, 2) + readFirstInvocationARB(value);
    any_negative = anyInvocationARB(value < 0.0);
}
