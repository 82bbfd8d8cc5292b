#version 450
layout(binding = 0) buffer Values { int i; uint u; float f; double d; dvec2 pair; uint wrapped; double widened; };

void main() {
    u = max(i, u);
    f = min(i, f);
    d = clamp(f, u, d);
    pair = ivec2(i) * d;
    wrapped = -1;
    widened = 3 / 2 + 0.25;
}
