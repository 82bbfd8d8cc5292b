#version 450
struct Light { vec3 color; };
layout(location = 0) out vec3 color;

void main() {
    Light light = Light(vec3(1));
    color = colour * 2.0 + 1.0; //~ ERROR E0400 colour
    color = light.power; //~ ERROR E0403 power
    color.x = color.w; //~ ERROR E0403
    float light; //~ ERROR E0401 light
}
