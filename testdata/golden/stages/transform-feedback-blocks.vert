// Captured builtins, a default buffer, and offsets that follow from the members' types.
#version 450
layout(xfb_buffer = 2, xfb_stride = 64) out;
layout(xfb_buffer = 0) out gl_PerVertex { layout(xfb_offset = 16) vec4 gl_Position; float gl_PointSize; };
layout(location = 0, xfb_offset = 8) out Particle { float age; double mass; vec2 path[2]; int kind; } particle;
layout(location = 5, xfb_buffer = 1) out Partial { float skipped; layout(xfb_offset = 4) float kept; } partial;

void main() {
    gl_Position = vec4(1);
    particle.kind = 3;
    partial.kept = 0.5;
}
