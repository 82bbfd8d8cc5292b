#version 450
layout(binding = 0) buffer Values { vec4 a, b; mat3 m; ivec4 i; uvec4 u; uint bits; };

void main() {
    a = mix(sin(a), pow(b, a), 0.25) + smoothstep(0.0, 1.0, b) + fma(a, b, a);
    b.xyz = refract(normalize(a.xyz), cross(a.xyz, b.xyz), inversesqrt(determinant(m)));
    m = inverse(transpose(m));
    i = clamp(sign(i), findMSB(i), findMSB(u)) + findLSB(u);
    u = clamp(u, 1u, bits);
    bits = packHalf2x16(a.xy) ^ packUnorm4x8(b);
    a = unpackSnorm4x8(bits) + ldexp(roundEven(b), i) + atan(a, b);
}
