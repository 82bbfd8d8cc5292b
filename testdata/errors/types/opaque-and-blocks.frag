// Samplers and blocks are not values like others.
#version 450
struct Material { sampler2D albedo; };
layout(binding = 0) uniform Material material; //~ ERROR E0601 binding
layout(binding = 1) uniform sampler2D noise;
layout(binding = 2) buffer Frame { int number; } frames[2];

sampler2D pick_sampler() { return noise; } //~ ERROR E0512 return
image2D pick_image(); //~ ERROR E0512 return
restrict int pick_number(); //~ ERROR E0600 restrict

void main() { frames[1] = frames[0]; } //~ ERROR E0506 block
