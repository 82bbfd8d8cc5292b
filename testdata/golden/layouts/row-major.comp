#version 450
struct Joint { mat4x3 pose; float weight; };
layout(row_major) uniform;
layout(binding = 0) uniform Rows { mat2x4 wide; layout(column_major) mat2x4 tall; Joint joints[2]; };
layout(binding = 1) buffer Columns { Joint joint; layout(row_major) mat3x2 skew[2]; };

void main() {
    joint = joints[1];
    skew[1][2] = wide[0].xy + tall[1].zw;
}
