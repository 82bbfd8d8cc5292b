#version 450
struct Fog { float density; vec2 range; };
layout(std430, binding = 0) buffer Scene {
    float time;
    float weights[3];
    mat2 rotation;
    vec3 corners[2];
    Fog fog[2];
    int after_struct;
    dmat2x3 basis;
    vec2 path[];
} scene;

void main() { scene.time = scene.path[1].y; }
