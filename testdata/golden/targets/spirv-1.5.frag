// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_GOOGLE_include_directive : require
#include "features.glsl"
