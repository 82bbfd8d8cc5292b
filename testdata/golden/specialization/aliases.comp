#version 450
layout(constant_id = 0) const uint rows = 4;
layout(constant_id = 1) const uint columns = 8;
layout(constant_id = 2) const uint depth = 2;
const uint stride = rows;
const uint chosen = true ? columns : 1;
layout(binding = 0) buffer Data { uint result; };

void main() {
    const uint local = depth;
    result = stride * chosen * local;
}
