// Buffers, and the heaps that any resource can be taken from.

[__descriptor(constants)]
struct ConstantBuffer<T, L = DefaultDataLayout> {}
[__descriptor(storage)]
struct TextureBuffer<T, L = DefaultDataLayout> {}
[__descriptor(parameters)]
struct ParameterBlock<T, L = DefaultDataLayout> {}

interface __Elements<T, L> {}
[__descriptor(elements)]
struct StructuredBuffer<T, L = DefaultDataLayout> : __Elements<T, L> {
    __subscript(i: uint) -> T { ref { return __builtin::elements(this)[i]; } }
}
[__descriptor(rw_elements)]
struct RWStructuredBuffer<T, L = DefaultDataLayout> : __Elements<T, L> {
    __subscript(i: uint) -> T { ref { return __builtin::elements(this)[i]; } }
}
[__descriptor(queue)]
struct AppendStructuredBuffer<T, L = DefaultDataLayout> : __Elements<T, L> {
    func Append(x: T) { __builtin::elements(this)[__builtin::atomic(Add, __builtin::counter(this), 0, 1)] = x; }
}
[__descriptor(queue)]
struct ConsumeStructuredBuffer<T, L = DefaultDataLayout> : __Elements<T, L> {
    func Consume() -> T {
        return __builtin::elements(this)[__builtin::atomic(Add, __builtin::counter(this), 0, -1) - 1];
    }
}

extension<T, L> __Elements<T, L> {
    func Load(i: uint) -> T { return __builtin::elements(this)[i]; }

    func getCount() -> int { return __builtin::count(__builtin::elements(this)); }
    func GetDimensions(out count: uint, out stride: uint) {
        count = __builtin::count(__builtin::elements(this));
        stride = __builtin::stride(this);
    }
}
extension<T, L> RWStructuredBuffer<T, L> {
    func IncrementCounter() -> uint { return __builtin::atomic(Add, __builtin::counter(this), 0, 1); }
    func DecrementCounter() -> uint { return __builtin::atomic(Add, __builtin::counter(this), 0, -1) - 1; }
}

interface __Bytes {}
interface __WritableBytes : __Bytes {}
[__descriptor(elements)]
struct ByteAddressBuffer : __Bytes {}
[__descriptor(bytes)]
struct RWByteAddressBuffer : __WritableBytes {}

extension __Bytes {
    func GetDimensions(out size: uint) { size = __builtin::count(__builtin::elements(this)) * 4; }
#for Suffix in "", Aligned
    func Load{Suffix}<T = uint>(address: uint, alignment: uint = 0) -> T { return __builtin::load<T>(this, address); }
#for N in 2, 3, 4
    func Load{N}{Suffix}(address: uint, alignment: uint = 0) { return __builtin::load<uint{N}>(this, address); }
#end
#end
}
extension __WritableBytes {
#for Suffix in "", Aligned
    func Store{Suffix}<T>(address: uint, x: T, alignment: uint = 0) { __builtin::store(this, address, x); }
#for N in 2, 3, 4
    func Store{N}{Suffix}(address: uint, x: uint{N}, alignment: uint = 0) { __builtin::store(this, address, x); }
#end
#end
}

[__heap]
struct __HeapIndex { uint __index; }
struct __Heap {
    __subscript(i: uint) -> __HeapIndex { get { var found: __HeapIndex; found.__index = i; return found; } }
}
static let ResourceDescriptorHeap: __Heap = {};
static let SamplerDescriptorHeap: __Heap = {};

[__resources]
interface IOpaqueDescriptor {}
[__transparent]
struct DescriptorHandle<T> {
    uint2 __index;
    __init(x: uint2) { __index = x; }
    __init(x: uint64_t) { __index = __builtin::bits<uint2>(x); }
    operator T() { return __builtin::heap<T>(__index.x); }
}

func operator*<T>(handle: DescriptorHandle<T>) -> T { return handle; }
extension<T : IOpaqueDescriptor> T {
    typealias Handle = DescriptorHandle<T>;
}
func getDescriptorFromHandle<T>(handle: DescriptorHandle<T>) -> T { return handle; }
func nonuniform<T>(handle: DescriptorHandle<T>) { return DescriptorHandle<T>(__builtin::divergent(handle.__index)); }
func NonUniformResourceIndex<T>(i: T) { return __builtin::divergent(i); }
