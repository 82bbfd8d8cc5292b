#version 450
layout(constant_id = 0) const uint rows = 4;
layout(constant_id = 1) const uint columns = 8;
const uint stride = rows;
const uint chosen = true ? columns : 1;
layout(binding = 0) buffer Data { uint result; };

void main() {
    result = stride * chosen;
}
