#version 450
struct Range { int first; ivec2 steps; };
const Range RANGES[] = { { 1, ivec2(2, 3) }, Range(4, ivec2(5, 6)) };
const int GRID[2][3] = { { 1, 2, 3 }, { 4, 5, 6 } };

layout(local_size_x = RANGES[1].first, local_size_y = GRID[0].length()) in;
layout(binding = 0) buffer Folded { int corner, equal; uint threads; float sized[RANGES[1].steps.y]; };

void main() {
    corner = GRID[1][2];
    equal = int(RANGES[0] == Range(1, ivec2(2, 3)));
    threads = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
}
