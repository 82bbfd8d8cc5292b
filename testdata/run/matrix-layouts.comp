#version 450
layout(binding = 0) buffer Output { mat3x2 columns; vec2 column; layout(row_major) mat2 rows; };
layout(binding = 1, row_major) readonly buffer Input { mat3x2 source; };

// Two rows of three, each padded to four.
// INPUT: 1.0 2.0 3.0 0   4.0 5.0 6.0 0

void main() {
    columns = source;                       // OUTPUT: 1.0 4.0  2.0 5.0  3.0 6.0
    column = source[2];                     // OUTPUT: 3.0 6.0
    rows = mat2(source);
    rows[1][0] = 9.0;                       // OUTPUT: 1.0 9.0  4.0 5.0
}
