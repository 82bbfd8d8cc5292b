// A repeated name is found among more than 32 members, whether the first is early or late.
#version 450
struct Wide {
    int a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, b0, b1, b2, b3, b4, b5, b6, b7, b8, b9;
    int c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, d0, d1, d2, d3, d4, d5, d6, d7, d8, d9;
    float a0; //~ ERROR E0401 `a0`
    float d8; //~ ERROR E0401 `d8`
};

void main() {}
