// Atomics and barriers. HLSL's atomics are relaxed, and have the scope of their memory: the workgroup or the device.

#for Name in Add, Min, Max, And, Or, Xor, Exchange
func Interlocked{Name}<T>(__ref place: T, x: T) { __builtin::atomic({Name}, place, 0, x); }
func Interlocked{Name}<T>(__ref place: T, x: T, out old: T) { old = __builtin::atomic({Name}, place, 0, x); }
#end
func InterlockedCompareStore<T>(__ref place: T, expected: T, x: T) {
    __builtin::atomic(CompSwap, place, 0, expected, x);
}
func InterlockedCompareExchange<T>(__ref place: T, expected: T, x: T, out old: T) {
    old = __builtin::atomic(CompSwap, place, 0, expected, x);
}

extension __WritableBytes {
    // The sign of the value decides how `Min` and `Max` compare.
#for Name in Add, Min, Max, And, Or, Xor, Exchange
#for Suffix T in "" uint, 64 uint64_t, 64 int64_t, U64 uint64_t
    func Interlocked{Name}{Suffix}(address: uint, x: {T}) -> {T} {
        return __builtin::atomic({Name}, __builtin::raw<{T}>(this, address), 0, x);
    }
    func Interlocked{Name}{Suffix}(address: uint, x: {T}, out old: {T}) {
        old = this.Interlocked{Name}{Suffix}(address, x);
    }
#end
#end
#for Name in Min, Max
    func Interlocked{Name}(address: uint, x: int) -> int {
        if (__builtin::is_hlsl()) return __builtin::atomic({Name}, __builtin::raw<int>(this, address), 0, x);
        else return this.Interlocked{Name}(address, uint(x));
    }
    func Interlocked{Name}(address: uint, x: int, out old: int) { old = this.Interlocked{Name}(address, x); }
#end
#for Name Row T in AddF32 Add float, AddF16 Add float16_t, AddF64 Add double, AddI64 Add int64_t
    func Interlocked{Name}(address: uint, x: {T}) -> {T} {
        return __builtin::atomic({Row}, __builtin::raw<{T}>(this, address), 0, x);
    }
    func Interlocked{Name}(address: uint, x: {T}, out old: {T}) { old = this.Interlocked{Name}(address, x); }
#end
    func InterlockedExchangeFloat(address: uint, x: float, out old: float) {
        old = __builtin::bits<float>(this.InterlockedExchange(address, __builtin::bits<uint>(x)));
    }
#for Suffix T Bits in "" uint uint, 64 uint64_t uint64_t, U64 uint64_t uint64_t, FloatBitwise float uint
    func InterlockedCompareExchange{Suffix}(address: uint, expected: {T}, x: {T}, out old: {T}) {
        let place = __builtin::raw<{Bits}>(this, address);
        old = __builtin::bits<{T}>(__builtin::atomic(CompSwap, place, 0, __builtin::bits<{Bits}>(expected),
            __builtin::bits<{Bits}>(x)));
    }
    func InterlockedCompareStore{Suffix}(address: uint, expected: {T}, x: {T}) {
        var old: {T};
        this.InterlockedCompareExchange{Suffix}(address, expected, x, old);
    }
#end
}

func __strongest(a: int, b: int) { return a == 4 || b == 4 ? 4 : a | b; }
enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }
[__numbers(number)]
interface IAtomicable {}
[__numbers(number)]
interface IArithmeticAtomicable {}
[__numbers(integer)]
interface IBitAtomicable {}

[__transparent]
struct Atomic<T> {
    T __held;
    func load(order: MemoryOrder = MemoryOrder.Relaxed) -> T { return __builtin::atomic(Load, __held, order); }
    func store(x: T, order: MemoryOrder = MemoryOrder.Relaxed) { __builtin::atomic(Store, __held, order, x); }
#for Name Row Value in exchange Exchange x, add Add x, sub Add -x, min Min x, max Max x, and And x, or Or x, xor Xor x
    func {Name}(x: T, order: MemoryOrder = MemoryOrder.Relaxed) -> T {
        return __builtin::atomic({Row}, __held, order, T({Value}));
    }
#end
    func increment(order: MemoryOrder = MemoryOrder.Relaxed) -> T { return this.add(T(1), order); }
    func decrement(order: MemoryOrder = MemoryOrder.Relaxed) -> T { return this.sub(T(1), order); }
    func compareExchange(expected: T, x: T, order: MemoryOrder = MemoryOrder.Relaxed,
        failure: MemoryOrder = MemoryOrder.Relaxed) -> T {
        return __builtin::atomic(CompSwap, __held, __strongest(int(order), int(failure)), expected, x);
    }
    func operator=(other: This) { static_assert(false, "one `Atomic` cannot be assigned to another: use `load`"); }
    func operator=(x: T) -> T { this.store(x); return x; }
#for Operator Name in + add, - sub, & and, | or, ^ xor
    func operator{Operator}=(x: T) -> T { return this.{Name}(x) {Operator} x; }
#end
    func operator++() -> T { return this.increment() + T(1); }
    func operator--() -> T { return this.decrement() - T(1); }
    func operator++(after: int) -> T { return this.increment(); }
    func operator--(after: int) -> T { return this.decrement(); }
}

// The scopes: 1 is the device, 2 the workgroup and 3 the subgroup. The storage: 0x40 is buffers, 0x100 `groupshared`
// and 0x800 images. 8 is acquire-release.
#for Name Scope Storage in Group 2 0x100, Device 1 0x840, All 1 0x940
func {Name}MemoryBarrier() { __catalog::memoryBarrier({Scope}, {Storage}, 8); }
func {Name}MemoryBarrierWithGroupSync() { __catalog::controlBarrier(2, {Scope}, {Storage}, 8); }
#end
func GroupMemoryBarrierWithWaveSync() { __catalog::controlBarrier(3, 3, 0x100, 8); }
func AllMemoryBarrierWithWaveSync() { __catalog::controlBarrier(3, 3, 0x940, 8); }

#for Name Value in UAV_MEMORY 1, GROUP_SHARED_MEMORY 2, ALL_MEMORY 15, GROUP_SYNC 1, GROUP_SCOPE 2, DEVICE_SCOPE 4
static let {Name}: uint = {Value};
#end
func Barrier<T : IOpaqueDescriptor>(resource: T, flags: uint) { Barrier(1u, flags); }
func Barrier(memory: uint, flags: uint) {
    let scope = (flags & 4) != 0 ? 1 : 2;
    let storage = (flags & 6) == 0 ? 0 : ((memory & 1) != 0 ? 0x840 : 0) | ((memory & 2) != 0 ? 0x100 : 0);
    if ((flags & 1) != 0) __catalog::controlBarrier(2, scope, storage, storage != 0 ? 8 : 0);
    else if (storage != 0) __catalog::memoryBarrier(scope, storage, 8);
}

extension<T, let C : int> __Storage<T, C> {
    func InterlockedAddF32(p: vector<uint, C>, x: float) -> float { return __builtin::atomic(Add, this[p], 0, x); }
    func InterlockedAddF32(p: vector<uint, C>, x: float, out old: float) { old = this.InterlockedAddF32(p, x); }
}
