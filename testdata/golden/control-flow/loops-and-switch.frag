#version 450
layout(location = 0) flat in int mode;
layout(location = 1) in float start;
layout(location = 0) out vec4 color;

void main() {
    float value = start;
    for (int i = 0; i < mode; ++i) {
        switch (i) {
        case 0: continue;
        case 1: value = exp2(value);
        default: value += 1.0; break;
        case 7: color = vec4(1, 0, 1, 1); return;
        }
        if (value > 64.0) break;
    }
    while (bool large = value > 2.0) value = log2(value);
    do value = fract(value) * 1.5; while (value > 1.0);
    color = vec4(value);
}
