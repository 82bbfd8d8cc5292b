#version 450
// Two invocations write different halves of one vector; neither may write back the other's half.
layout(local_size_x = 2) in;
layout(binding = 0) buffer Output { ivec4 result; };
shared ivec4 joint;

void main() {
    int id = int(gl_LocalInvocationIndex);
    joint[id] = id + 1;
    if (id == 0) joint.z = 3; else joint.w = 4;
    barrier();
    if (id == 0) result.zx = joint.xy; else result.yw = joint.zw;
}
// OUTPUT: 2 3 1 4
