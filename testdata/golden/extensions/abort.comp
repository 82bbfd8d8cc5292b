#version 460
// FLAGS: --target-env=vulkan1.3
// A check that is never called asks nothing of the device.
#extension GL_EXT_abort : require
layout(binding = 0) buffer Queue { uint used; };
void check() {
    if (used > 64u) abortEXT("the queue has %u entries", used);
}
void main() { used++; }
