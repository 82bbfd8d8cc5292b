// Vectors of more than four components: layout, construction, indexing, conversion and builtin functions.
// FLAGS: --target-env=vulkan1.3
#version 450
#extension GL_EXT_long_vector : require
layout(binding = 0) buffer Data { float energy; vector<float, 6> bands; vector<uint, 6> levels; int count; };

void main() {
    vector<float, 6> weights = vector<float, 6>(1, 2, 3, 4, 5, energy);
    bands = max(bands * weights, vector<float, 6>(0.5));
    levels = vector<uint, 6>(bands) / levels;
    energy = dot(bands, weights) + bands[5];
    count = bands.length();
}
