#version 450
layout(location = 0) out mat2 turn;
layout(location = 2) out Block { int steps; float scales[2]; } block;

void main() {
    turn = mat2(0, 1, 2, 0);
    block.steps = 3;
    block.scales = float[](0.25, 0.5);
    gl_Position = vec4(gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1);
}
