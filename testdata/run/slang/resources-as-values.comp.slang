// SPIR-V cannot hold a buffer in a variable, so each use must be traced to its binding.
// INPUT: 10 20 30
struct Buffers { RWStructuredBuffer<int> outputs; ByteAddressBuffer inputs; RWStructuredBuffer<int> scratch; }
ParameterBlock<Buffers> buffers;

interface IReader { int read(int index); }
struct Bytes : IReader { ByteAddressBuffer bytes; int read(int index) { return bytes.Load<int>(4 * index); } }
struct Words : IReader { RWStructuredBuffer<int> words; int read(int index) { return words[index]; } }
struct Shifted<R : IReader> : IReader { R inner; int by; int read(int index) { return inner.read(index + by); } }

Shifted<R> shift<R : IReader>(R reader, int by) { return { reader, by }; }

[numthreads(1, 1, 1)]
void main() {
    let outputs = buffers.outputs;
    buffers.scratch[3] = 5;
    outputs[0] = Bytes(buffers.inputs).read(0);                     // OUTPUT: 10
    outputs[1] = shift(shift(Bytes(buffers.inputs), 3), -1).read(0); // OUTPUT: 30
    var reader = shift(Words(buffers.scratch), 2);
    outputs[2] = reader.read(1);                                    // OUTPUT: 5
    reader.inner.words = outputs;
    outputs[3] = reader.read(-1) + 1;                               // OUTPUT: 31
}
