// FLAGS: --target-env=vulkan1.2
#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
layout(push_constant) uniform Copy { uvec2 source; Word target; };

void main() { target[gl_GlobalInvocationID.x].value = (Word(source) + 2).value; }
