// FLAGS: -DQUALITY=2 -DUSE_FOG
#version 450
#if QUALITY > 2
#define TAPS 16
#elif defined(USE_FOG) && (QUALITY << 2) % 5 == 3
#define TAPS 8
#else
#error no quality level fits
#endif

#if 0
#if 1 / 0
#unknown directives are skipped here
#endif
#endif

layout(binding = 0) buffer Kernel {
    float weights[TAPS];
#ifndef USE_FOG
    float clear_air;
#elif !defined NO_DENSITY
    float density;
#endif
};

void main() { density = weights[TAPS - 1]; }
