// FLAGS: --target-env=vulkan1.1
#version 450
#extension GL_EXT_shared_memory_block : require
shared Tile { float sum; }; //~ ERROR E0303 `shared` block 1.4
void main() { sum = 1.0; }
