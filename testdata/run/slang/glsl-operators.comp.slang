// With GLSL's builtins come its products of matrices, and its comparison of whole vectors.
import glsl;
import buffers;
// INPUT: 1

[numthreads(1, 1, 1)]
void main() {
    vec2 moved = mat2(inputs[0], 2, 3, 4) * vec2(10, 1);
    put(int(moved.x));                          // OUTPUT: 13
    put(int(moved.y));                          // OUTPUT: 24
    put(int(moved == vec2(13, 0)));             // OUTPUT: 0
    put(int(moved != vec2(13, 0)));             // OUTPUT: 1
}
