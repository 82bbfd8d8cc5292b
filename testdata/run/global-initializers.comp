#version 450
// Initializers run in the order of their declarations, and all of them before `main`.
#extension GL_GOOGLE_include_directive : require
#include "buffers.glsl"
int overwriteLater();
int advance();
void show();

int early = overwriteLater();
void main() { show(); }

int later = 5;
int counter = 1;
int first = advance();
int overwriteLater() { return later = 9; }
int advance() { return ++counter; }

void show() {
    put(ivec2(early, later)); // OUTPUT: 9 5
    put(ivec2(first, counter)); // OUTPUT: 2 2
}
