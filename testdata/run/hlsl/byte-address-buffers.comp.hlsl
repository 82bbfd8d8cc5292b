// Each word of the input is its own index, so a value tells where it was read.
// INPUT: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
RWByteAddressBuffer outputs : register(u0);
ByteAddressBuffer inputs : register(t1);

// In bytes, each scalar is aligned only to its own size.
struct Record { uint tag; uint3 place; uint64_t wide; uint pair[2]; };

[numthreads(1, 1, 1)]
void main() {
    outputs.Store(0, inputs.Load(12));                          // OUTPUT: 3
    outputs.Store3(4, inputs.Load3(4 * inputs.Load(20)).zyx);   // OUTPUT: 7 6 5
    Record record = inputs.Load<Record>(8);
    outputs.Store4(16, uint4(record.tag, record.place.x, uint(record.wide >> 32), record.pair[1])); // OUTPUT: 2 3 7 9
    record.place *= 10;
    outputs.Store<Record>(32, record);                          // OUTPUT: 2 30 40 50 6 7 8 9
    outputs.Store<float2>(64, float2(1.5, record.tag));         // OUTPUT: 1.5 2.0
    outputs.Store<double>(72, double(record.tag));              // OUTPUT: 0 0x40000000
    uint size;
    inputs.GetDimensions(size);
    outputs.Store(80, size);                                    // OUTPUT: 1024
}
