#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
layout(location = 0) in float alpha;
layout(location = 0) out float edge;

void main() {
    if (alpha == 0.0) terminateInvocation;
    if (alpha < 0.5) demote;
    edge = fwidth(alpha) + float(helperInvocationEXT());
}
