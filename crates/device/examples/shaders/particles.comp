#version 450
layout(local_size_x = 2) in;
layout(constant_id = 0) const int STEPS = 1;

struct Particle { vec2 place; float speed; };
layout(binding = 4) uniform Wind { float gust; vec2 direction; } wind;
layout(binding = 7) buffer Particles { Particle particles[]; };
layout(push_constant) uniform Frame { float seconds; };

void main() {
    Particle own = particles[gl_LocalInvocationIndex];
    particles[gl_LocalInvocationIndex].place += wind.direction * (own.speed + wind.gust) * seconds * STEPS;
}
