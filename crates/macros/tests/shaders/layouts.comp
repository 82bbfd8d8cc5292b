#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x_id = 7, local_size_y = 2) in;
layout(constant_id = 1) const bool isFast = true;
layout(constant_id = 2) const double gain = -0.5;

struct Light { float range; float power; };
struct Wide { double a; float b; };
layout(buffer_reference) buffer Node { Node next; int value; };
layout(set = 1, binding = 2) uniform Scene { float type; vec3 sun; float weights[2]; mat3 turn; Light light; } mainScene;
layout(binding = 0) buffer Lights { uint count; Light lights[]; };
layout(binding = 1, scalar) buffer Tight { Wide wide; float after; };
layout(push_constant) uniform Push { layout(offset = 8) Node first; bool flag; };

void main() { lights[0].power = isFast ? mainScene.type * float(gain) : float(first.value); }
