// The types that the compiler forms, and the classes of numbers.

[__type(vector)]
struct vector<T = float, let N : int = 4> {}
[__type(matrix)]
struct matrix<T = float, let R : int = 4, let C : int = 4, let L : int = 0> {}
[__type(array)]
struct Array<T, let N : int> {}
[__type(pointer)]
struct Ptr<T, let A : int = 0, let S : int = 0> {}
[__type(tuple)]
struct Tuple<T> {}
[__type(scalar)]
struct __Scalar<T> {}
[__type(like)]
struct __Like<T, S> {}

#for Name Kind in __Real real, __Float float, __Integer integer, __Signed signed, __Logical logical, __Number number,
    __Any any
[__numbers({Kind})]
interface {Name} {}
#end

#for Name Layout in DefaultDataLayout own, DefaultPushConstantDataLayout own, Std140DataLayout std140,
    Std430DataLayout std430,
    ScalarDataLayout scalar
[__layout({Layout})]
struct {Name} : IBufferDataLayout { typealias Transposed = __Transposed<This>; }
#end

interface IBufferDataLayout {}
// A layout for a buffer of matrices whose order is not the default.
struct __Transposed<L> {}

[__role(place)]
typealias Ref<T> = T;
func unmodified<T>(inout x: T) {}
func unused<T>(x: T) {}

[__optional]
struct Optional<T> {
    T value;
    bool hasValue;
}

enum Access { ReadWrite, Read }
enum AddressSpace { Device }

extension<T, let N : int> T[N] {
    func getCount() -> int { return N; }
}
extension<T, let N : int> vector<T, N> {
    func getCount() -> int { return N; }
}
extension<T, let R : int, let C : int> matrix<T, R, C> {
    func getCount() -> int { return R; }
}

func bit_cast<T, U>(x: U) -> T { return __builtin::bits<T>(x); }
func reinterpret<T, U>(x: U) -> T { return __builtin::bytes<T>(x); }
func __getAddress<T>(__ref x: T) { return &x; }
#for Name in __intCast, __realCast, __int_cast, __arithmetic_cast
func {Name}<T, U>(x: U) -> T { return x; }
#end
func __default<T>() -> T { return {}; }
func static_cast<T, U>(x: U) -> T { return x; }

[__transparent]
struct ConstBufferPointer<T, let A : int = 16> {
    Ptr<T> __address;
    __init(address: uint64_t) { __address = Ptr<T>(address); }
    __init(address: Ptr<T>) { __address = address; }
    func get() -> T { return __address[0]; }
    __subscript(i: int) -> T { get { return __address[i]; } }
    func toUInt() -> uint64_t { return __address; }
    func isValid() -> bool { return __address; }
    static func fromUInt(x: uint64_t) -> This { var p: This; p.__address = Ptr<T>(x); return p; }
}

extension<T> Ptr<T> {
    func Get() -> Ref<T> { return this[0]; }
}

namespace vk {
    func RawBufferLoad<T = uint>(address: uint64_t, alignment: uint = 4) -> T { return Ptr<T>(address)[0]; }
    func RawBufferStore<T>(address: uint64_t, x: T, alignment: uint = 4) { Ptr<T>(address)[0] = x; }
    [__type(pointer)]
    struct BufferPointer<T, let A : int = 0> {}
    func static_pointer_cast<T, let A : int = 0, U = void>(p: Ptr<U>) { return Ptr<T>(p); }
    func reinterpret_pointer_cast<T, let A : int = 0, U = void>(p: Ptr<U>) { return Ptr<T>(p); }
    [__type(spirv)]
    struct SpirvType<let Opcode : uint, let Size : uint, let Alignment : uint> {}
    [__type(spirv)]
    struct SpirvOpaqueType<let Opcode : uint> {}
    [__constant]
    struct integral_constant<T, let V : T> { static const T value = V; }
    [__literal]
    struct Literal<T> {}
    func ReadClock(scope: uint) -> uint64_t {
        if (scope == 1) return __catalog::clockRealtimeEXT(); else return __catalog::clockARB();
    }
#for Name Value in CrossDevice 0, Device 1, Workgroup 2, Subgroup 3, Invocation 4, QueueFamily 5
    static let {Name}Scope: uint = {Value};
#end
}
