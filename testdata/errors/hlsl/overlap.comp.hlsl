cbuffer Packed {
    float4 first : packoffset(c0);
    float second : packoffset(c0.y);            //~ ERROR `second`
};
RWStructuredBuffer<float> results;

[numthreads(1, 1, 1)]
void main() { results[0] = first.x + second; }
