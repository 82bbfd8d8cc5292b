// FLAGS: --target-env=vulkan1.0
#version 450
#extension GL_GOOGLE_include_directive : require
#include "features.glsl"
