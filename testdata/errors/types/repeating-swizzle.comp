#version 450
void main() {
    ivec2 pair = ivec2(1, 2);
    pair.yx.x = 3;
    pair.yy.x = 4; //~ ERROR E0505 `pair`
}
