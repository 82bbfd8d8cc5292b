// Each of these is spelt differently in some version of SPIR-V.
struct Cell { float heat[2]; };
layout(std140, binding = 0) uniform Before { Cell before; };
layout(std430, binding = 1) buffer After { Cell after; uint visits; };
layout(binding = 2, r32i) uniform iimage2D marks;
layout(location = 0) out ivec4 mark;

void main() {
    if (gl_HelperInvocation) discard;
    after = before;
    atomicAdd(visits, 1u);
    mark = imageLoad(marks, ivec2(gl_FragCoord));
}
