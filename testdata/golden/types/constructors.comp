#version 450
layout(binding = 0) buffer Values {
    vec4 splat, joined;
    ivec3 cut;
    mat3 diagonal, grown;
    mat2 shrunk, from_vector;
    vec4 source;
    mat4x3 affine;
};

void main() {
    splat = vec4(2);
    joined = vec4(ivec2(1, -2), true, 3u);
    cut = ivec3(vec4(1.9, -2.9, 3.0, 4.0));
    diagonal = mat3(2.0);
    grown = mat3(mat2(1, 2, 3, 4));
    shrunk = mat2(affine);
    from_vector = mat2(source);
}
