// Without -Wall, a misaligned offset is silently rounded up unless the block names its packing.
#version 450
layout(binding = 0) buffer Body { float mass; layout(offset = 8) vec3 velocity; float drag; };

void main() { drag = mass * velocity.z; }
