#version 450
layout(constant_id = 0) const bool TONE_MAP = true;
layout(constant_id = 1) const int BANDS = -4;
layout(constant_id = 2) const uint SEED = 7u;
layout(constant_id = 10) const float EXPOSURE = 1.5;
layout(constant_id = 11) const double GAMMA = 2.2lf;
const int LEVELS = TONE_MAP ? BANDS * BANDS : int(SEED);

layout(location = 0) in vec3 radiance;
layout(location = 0) out vec3 color;

void main() { color = pow(radiance * EXPOSURE, vec3(GAMMA)) / LEVELS; }
