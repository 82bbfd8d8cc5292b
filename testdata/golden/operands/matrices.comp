#version 450
// The matrices are square, so a product in the wrong order is still valid.
layout(binding = 0) uniform Given { mat2 a, b; mat3 large; vec2 p, q; float x; int i; };
layout(binding = 1) buffer Results { mat2 matrices[8]; vec2 vectors[4]; mat3 widened; };

void main() {
    matrices[0] = a * b;
    matrices[1] *= a;
    matrices[2] = a - b;
    matrices[3] = x / a;
    matrices[4] = a / x;
    matrices[5] = outerProduct(p, q);
    matrices[6] = mat2(large);
    matrices[7] = mat2(x, q, p.y);
    vectors[0] = a * p;
    vectors[1] = p * a;
    vectors[2] *= b;
    vectors[3] = b[i];
    widened = mat3(a);
}
