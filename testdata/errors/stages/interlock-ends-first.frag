#version 450
#extension GL_ARB_fragment_shader_interlock : require
layout(sample_interlock_ordered) in;
layout(binding = 0) buffer Data { int layers; };
void main() {
    endInvocationInterlockARB(); //~ ERROR E0700 `endInvocationInterlockARB`
    layers++;
    beginInvocationInterlockARB();
}
