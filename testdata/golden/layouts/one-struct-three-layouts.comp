#version 450
struct Material { bool emissive; float layers[2]; bvec2 flips; };
layout(std140, binding = 0) uniform Source { Material source; bool enabled; };
layout(std430, binding = 1) buffer Target { Material target; bool changed[2]; };
shared Material cached;

void main() {
    cached = source;
    changed[1] = enabled && cached.flips.y != target.emissive;
    target = cached;
}
