// FLAGS: --target-env=vulkan1.2 --target-spv=spv1.4
#version 450
#extension GL_GOOGLE_include_directive : require
#include "features.glsl"
