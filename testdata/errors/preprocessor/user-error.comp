#version 450
#ifndef TILE_SIZE
#error define TILE_SIZE
//~^ ERROR E0105 define TILE_SIZE
#endif

void main() {}
