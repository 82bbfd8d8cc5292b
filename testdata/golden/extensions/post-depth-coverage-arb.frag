#version 450
// This form turns the early tests on by itself.
#extension GL_ARB_post_depth_coverage : require
layout(post_depth_coverage) in;
layout(location = 0) out int covered;
void main() { covered = gl_SampleMaskIn[0]; }
