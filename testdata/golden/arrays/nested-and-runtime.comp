#version 450
struct Particle { vec3 position; float history[2][3]; };
layout(binding = 0) buffer Particles { uint count; Particle particles[]; } pools[2];
layout(binding = 1) buffer Grid { vec2[4] cells[2]; };

float[3] newest(float rows[2][3]) { return rows[1]; }

void main() {
    pools[0].count = pools[1].particles.length();
    cells[1][3].x = newest(pools[0].particles[gl_GlobalInvocationID.x].history)[2];
}
