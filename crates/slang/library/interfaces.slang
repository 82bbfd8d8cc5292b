// The interfaces that Slang's generics are written against, and what makes the numbers conform to them.

#for Name Kind in Type any, ArithmeticType number, FloatingPointType float, RealType float, IntegerType integer,
    SignedArithmeticType signed, LogicalType logical
[__numbers({Kind}, scalar)]
interface __Builtin{Name} {}
#end

[__enums]
interface __EnumType {}
[__numbers(any, plain)]
interface ITexelElement {}
[__numbers(any)]
interface IDefaultInitializable { __init(); }

[__numbers(any)] [__enums]
interface IComparable {
    bool equals(This other);
    bool lessThan(This other);
    bool lessThanOrEquals(This other);
}
func operator==<T : IComparable>(a: T, b: T) -> bool where T : __Struct { return a.equals(b); }
func operator!=<T : IComparable>(a: T, b: T) -> bool where T : __Struct { return !a.equals(b); }
#for Operator Call in < a.lessThan(b), > b.lessThan(a), <= a.lessThanOrEquals(b), >= b.lessThanOrEquals(a)
func operator{Operator} <T : IComparable>(a: T, b: T) -> bool where T : __Struct { return {Call}; }
#end

[__structs]
interface __Struct {}

[__numbers(number)]
interface IArithmetic : IComparable {
    This add(This other);
    This sub(This other);
    This mul(This other);
    This div(This other);
    This mod(This other);
    This neg();
}
#for Operator Name in + add, - sub, * mul, / div, % mod
func operator{Operator} <T : IArithmetic>(a: T, b: T) -> T { return a.{Name}(b); }
#end
func operator-<T : IArithmetic>(a: T) -> T { return a.neg(); }

[__numbers(logical)] [__enums]
interface ILogical : IComparable {}
[__numbers(integer)]
interface IInteger : IArithmetic, ILogical {}
[__numbers(float)]
interface IFloat : IArithmetic {}
[__numbers(number, scalar)]
interface IRangedValue {}

extension<T : __Any> T {
    func equals(other: T) -> bool { return __builtin::every(this == other); }
    func lessThan(other: T) -> bool { return __builtin::every(this < other); }
    func lessThanOrEquals(other: T) -> bool { return __builtin::every(this <= other); }
#for Name Operator in add +, sub -, mul *, div /, mod %, shl <<, shr >>, bitAnd &, bitOr |, bitXor ^
    func {Name}(other: T) -> T { return this {Operator} other; }
#end
    static func getPi() -> T { return 3.14159265358979324; }
    func neg() -> T { return -this; }
    func bitNot() -> T { return ~this; }
    func scale<U : __Float>(factor: U) -> T { return this * T(factor); }
#for Name To in Float float, Int int, UInt uint, Int64 int64_t, UInt64 uint64_t
    func to{Name}() -> {To} { return this; }
#end
}

#for T Least Most in int8_t -128 127, int16_t -32768 32767, int -2147483648 2147483647, uint8_t 0 255, uint16_t 0 65535,
    uint 0 4294967295, int64_t 0x8000000000000000 0x7FFFFFFFFFFFFFFF, uint64_t 0 0xFFFFFFFFFFFFFFFF,
    float16_t -65504.0 65504.0, float -3.40282346638528859812e38 3.40282346638528859812e38,
    double -1.7976931348623157e308L 1.7976931348623157e308L
extension {T} {
    static let minValue: {T} = {Least};
    static let maxValue: {T} = {Most};
}
#end

interface IArray<T> {
    int getCount();
    __subscript(int i) -> T { get; }
}
extension<T, let N : int> T[N] : IArray<T> {}
extension<T, let N : int> vector<T, N> : IArray<T> {}
extension<T, let R : int, let C : int> matrix<T, R, C> : IArray<vector<T, C>> {}
extension<T, L> __Elements<T, L> : IArray<T> {}

interface IRWArray<T> : IArray<T> {}
extension<T, let N : int> T[N] : IRWArray<T> {}
extension<T, let N : int> vector<T, N> : IRWArray<T> {}
extension<T, let R : int, let C : int> matrix<T, R, C> : IRWArray<vector<T, C>> {}
extension<T, L> RWStructuredBuffer<T, L> : IRWArray<T> {}

// Code that is written to be differentiated also compiles where it is only run.
[__numbers(float)]
interface IDifferentiable {}
