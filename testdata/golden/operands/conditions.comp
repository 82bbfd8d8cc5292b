#version 450
struct Pair { int first; vec2 second; };
layout(binding = 0) uniform Given { float x, y; int i, j; uint u, v; Pair a, b; };
layout(binding = 1) buffer Results { bvec4 orders[3]; bool truths[5]; int chosen[3]; int count; };

void main() {
    orders[0] = bvec4(x < y, x <= y, x > y, x >= y);
    orders[1] = bvec4(i < j, i <= j, i > j, i >= j);
    orders[2] = bvec4(u < v, u <= v, u > v, u >= v);
    truths[0] = a == b;
    truths[1] = a != b;

    // Locals can be read early, so these need no branch.
    bool near = x < y, odd = i != j;
    int low = i, high = j;
    truths[2] = near && !odd;
    truths[3] = near || odd;
    chosen[0] = near ? low : high;

    truths[4] = near && atomicAdd(count, 1) > 0;
    chosen[1] = odd ? i / j : near ? atomicAdd(count, 2) : j;
    if (near) chosen[2] = i; else chosen[2] = j;
}
