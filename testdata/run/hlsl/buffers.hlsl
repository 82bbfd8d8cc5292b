// Values that the compiler cannot know come from `inputs`; `put` appends words to the output.
[[vk::binding(0)]] RWStructuredBuffer<uint> outputs;
[[vk::binding(1)]] StructuredBuffer<int> inputs;

static uint written = 0;

void put(uint value) { outputs[written++] = value; }
void put(int value) { put(uint(value)); }
void put(bool value) { put(uint(value)); }
void put(float value) { put(asuint(value)); }
void put(int2 value) { put(value.x); put(value.y); }
void put(int3 value) { put(value.xy); put(value.z); }
void put(int4 value) { put(value.xy); put(value.zw); }
void put(float2 value) { put(value.x); put(value.y); }
void put(float3 value) { put(value.xy); put(value.z); }
void put(float4 value) { put(value.xy); put(value.zw); }
