#version 450
struct Fog { float density; vec2 range; };
layout(std140, set = 2, binding = 1) uniform Scene {
    float time;
    vec3 eye;
    float fills_the_vec3;
    float weights[3];
    mat2 rotation;
    Fog fog[2];
    int after_struct;
    dvec3 origin;
    mat3x4 bones[2];
} scene;

void main() { gl_Position = vec4(scene.eye, scene.fog[1].density); }
