// FLAGS: --target-env=vulkan1.1 --target-spv=spv1.1
#version 450
#extension GL_GOOGLE_include_directive : require
#include "features.glsl"
