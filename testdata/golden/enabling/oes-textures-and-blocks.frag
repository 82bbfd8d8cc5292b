#version 310 es
#extension GL_OES_shader_io_blocks : require
#extension GL_OES_texture_buffer : require
#extension GL_OES_texture_cube_map_array : require
#extension GL_NV_shader_noperspective_interpolation : require
precision highp float;
layout(binding = 0) uniform highp samplerCubeArray probes;
layout(binding = 1) uniform highp samplerBuffer weights;
layout(location = 0) in Surface { noperspective vec4 direction; };
layout(location = 0) out vec4 color;
void main() { color = texture(probes, direction) * texelFetch(weights, 2); }
