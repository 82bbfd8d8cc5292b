#version 450
layout(depth_greater) out float gl_FragDepth;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 blend;

void main() {
    color = vec4(gl_PointCoord, gl_SamplePosition);
    blend = vec4(gl_FrontFacing, gl_HelperInvocation, gl_Layer, gl_PrimitiveID);
    gl_SampleMask[0] = gl_SampleMaskIn[0] & 5;
    gl_FragDepth = gl_FragCoord.z + 0.125;
}
