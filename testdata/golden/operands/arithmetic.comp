#version 450
// Each operand comes from its own place, so that any two can be told apart.
layout(binding = 0) uniform Given { float x, y, z; int i, j, k, l; uint u, v; vec3 p, q; };
layout(binding = 1) buffer Results { float floats[13]; int ints[9]; uint uints[8]; vec3 vectors[9]; };

void main() {
    floats[0] = x - y;
    floats[1] = x / y;
    floats[2] = x * y + z;
    floats[3] = mod(x, y);
    floats[4] = pow(x, y);
    floats[5] = atan(x, y);
    floats[6] = step(x, y);
    floats[7] = smoothstep(x, y, z);
    floats[8] = clamp(x, y, z);
    floats[9] = fma(x, y, z);
    floats[10] = ldexp(x, i);
    floats[11] = modf(x, floats[12]);

    ints[0] = i - j;
    ints[1] = i / j;
    ints[2] = i % j;
    ints[3] = i << j;
    ints[4] = i >> j;
    ints[5] = bitfieldExtract(i, j, k);
    ints[6] = bitfieldInsert(i, j, k, l);
    ints[7] -= i;
    ints[8] /= j;

    uints[0] = u / v;
    uints[1] = u % v;
    uints[2] = u >> v;
    uints[3] = usubBorrow(u, v, uints[4]);
    umulExtended(u, v, uints[5], uints[6]);
    uints[7] = atomicCompSwap(uints[0], u, v);

    vectors[0] = x - p;
    vectors[1] = p / x;
    vectors[2] = mix(p, q, x);
    vectors[3] = mix(p, q, lessThan(p, q));
    vectors[4] = cross(p, q);
    vectors[5] = refract(p, q, x);
    vectors[6] = p.zxy;
    vectors[7].zx = q.xy;
    vectors[8] = vec3(y, p.zx);
}
