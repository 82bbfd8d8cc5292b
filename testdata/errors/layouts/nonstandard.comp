// FLAGS: -Wall
#version 450
layout(binding = 0, r32f) uniform image2DRect area; //~ WARNING rectangle
layout(binding = 1) writeonly buffer Data { int bits; };

void main() {
    bits |= imageSize(area).x; //~ WARNING writeonly
}
