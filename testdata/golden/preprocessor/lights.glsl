#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL
struct Light { vec3 direction; float power; };
layout(set = 1, binding = 2) uniform Lights { Light lights[LIGHT_COUNT]; };

float lambert(Light light, vec3 normal) { return light.power * max(dot(light.direction, normal), 0.0); }
#endif
