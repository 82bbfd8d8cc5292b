#version 450
#extension GL_EXT_fragment_shading_rate : require
layout(location = 0) out float coarse;

void main() { coarse = float((gl_ShadingRateEXT & gl_ShadingRateFlag2HorizontalPixelsEXT) != 0); }
