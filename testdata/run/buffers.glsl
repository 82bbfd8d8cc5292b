// Values that the compiler cannot know come from `inputs`; `put` appends a word to the output.
layout(binding = 0) buffer Output { uint outputs[]; };
layout(binding = 1) readonly buffer Input { int inputs[]; };

uint written = 0u;

void put(uint value) { outputs[written++] = value; }
void put(int value) { put(uint(value)); }
void put(bool value) { put(uint(value)); }
void put(float value) { put(floatBitsToUint(value)); }
void put(ivec2 value) { put(value.x); put(value.y); }
void put(ivec4 value) { put(value.xy); put(value.zw); }
void put(vec2 value) { put(value.x); put(value.y); }
