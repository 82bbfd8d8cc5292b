// Values that the compiler cannot know come from `inputs`; `put` appends words to the output.
module buffers;

[[vk::binding(0)]] RWStructuredBuffer<uint> outputs;
[[vk::binding(1)]] public StructuredBuffer<int> inputs;

static uint written = 0;

public void put(uint value) { outputs[written++] = value; }
public void put(int value) { put(uint(value)); }
public void put(bool value) { put(uint(value)); }
public void put(float value) { put(asuint(value)); }
public void put<let N : int>(vector<int, N> values) { for (int i = 0; i < N; i++) put(values[i]); }
public void put<let N : int>(vector<float, N> values) { for (int i = 0; i < N; i++) put(values[i]); }
