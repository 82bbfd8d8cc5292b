#version 450
#extension GL_EXT_post_depth_coverage : require
layout(early_fragment_tests, post_depth_coverage) in;
layout(location = 0) out int covered;
void main() { covered = gl_SampleMaskIn[0]; }
