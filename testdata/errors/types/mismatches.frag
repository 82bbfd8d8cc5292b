#version 450
layout(location = 0) in vec3 normal;

void main() {
    int count = 1.5; //~ ERROR E0500
    vec2 sum = normal + vec2(1); //~ ERROR E0501
    vec4 short_of_one = vec4(normal); //~ ERROR E0502
    if (normal.x) {} //~ ERROR E0500
    normal.x = 0.0; //~ ERROR E0505
}
