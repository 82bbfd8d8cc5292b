#version 450
layout(binding = 0) buffer Folded {
    float third, tiny_difference, angle, modulus, hypotenuse;
    double tenth;
    vec3 normal, blended;
    vec2 transformed;
    mat2 product;
};

void main() {
    third = 1.0 / 3.0;
    tiny_difference = (1.0 + 1e-10) - 1.0;
    angle = radians(180.0);
    modulus = mod(-1.0, 3.0);
    hypotenuse = length(vec2(3, 4));
    tenth = 0.1;
    normal = cross(vec3(1, 0, 0), vec3(0, 1, 0));
    blended = mix(vec3(0), vec3(4, 8, 16), 0.25);
    transformed = mat2(1, 2, 3, 4) * vec2(5, 6);
    product = mat2(1, 2, 3, 4) * mat2(0, 1, 1, 0);
}
