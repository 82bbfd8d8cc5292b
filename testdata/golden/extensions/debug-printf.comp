#version 450
#extension GL_EXT_debug_printf : require

void main() { debugPrintfEXT("invocation %v3u of \"%d\"\n", gl_GlobalInvocationID, 7); }
