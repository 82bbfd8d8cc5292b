#version 420
// glslang lets no earlier version redeclare the variable, even with the extension.
#extension GL_ARB_conservative_depth : require
layout(depth_greater) out float gl_FragDepth;
void main() { gl_FragDepth = gl_FragCoord.z + 0.25; }
