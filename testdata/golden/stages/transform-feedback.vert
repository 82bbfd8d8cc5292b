#version 450
layout(location = 0) in vec4 state;
layout(location = 0, xfb_buffer = 1, xfb_offset = 16, xfb_stride = 48) out vec4 next_state;
layout(location = 1, xfb_buffer = 0, xfb_offset = 0) out Trail { vec3 point; float age; } trail;

void main() {
    next_state = state * 0.5;
    trail.age = state.w;
}
