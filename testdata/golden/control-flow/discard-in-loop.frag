#version 450
// FLAGS: --target-env=vulkan1.3
layout(location = 0) in float coverage;
layout(location = 0) out float steps;
void main() {
    steps = 0.0;
    for (float left = coverage; left < 1.0; left *= 2.0) {
        if (left <= 0.0) discard;
        steps++;
    }
}
