// Bits, and numbers that are packed into others.

#for Name To in asfloat float, asint int, asuint uint
func {Name}<T : __Number>(x: T) -> __Like<T, {To}> {
    if (sizeof(__Scalar<T>) == 4) return __builtin::bits<__Like<T, {To}>>(x);
    else if (T is __Float) return __builtin::bits<__Like<T, {To}>>(__Like<T, float>(x));
    else return __builtin::bits<__Like<T, {To}>>(__Like<T, int>(x));
}
#end
#for Name To in asfloat16 float16_t, asint16 int16_t, asuint16 uint16_t
func {Name}<T : __Number>(x: T) -> __Like<T, {To}> {
    if (sizeof(__Scalar<T>) == 2) return __builtin::bits<__Like<T, {To}>>(x);
    else if (T is __Float) return __builtin::bits<__Like<T, {To}>>(__Like<T, float16_t>(x));
    else return __builtin::bits<__Like<T, {To}>>(__Like<T, int16_t>(x));
}
#end
func asuint<T : __Float>(x: T, out low: __Like<T, uint>, out high: __Like<T, uint>) {
    let whole = __builtin::bits<__Like<T, uint64_t>>(__Like<T, double>(x));
    low = __Like<T, uint>(whole);
    high = __Like<T, uint>(whole >> 32);
}
func asdouble(low: uint, high: uint) { return __builtin::bits<double>(uint2(low, high)); }
func asdouble<let N : int>(low: vector<uint, N>, high: vector<uint, N>) {
    return __builtin::bits<vector<double, N>>(vector<uint64_t, N>(high) << 32 | vector<uint64_t, N>(low));
}

#for Name To One in f16tof32 float "__catalog::unpackHalf2x16(uint(x)).x",
    f32tof16 uint "__catalog::packHalf2x16(float2(x, 0))"
func {Name}<T : __Number>(x: T) -> __Like<T, {To}> {
    if (sizeof(T) == sizeof(__Scalar<T>)) return {One};
    else if (__builtin::count(x) == 2) return {To}2({Name}(x.x), {Name}(x.y));
    else if (__builtin::count(x) == 3) return {To}3({Name}(x.xy), {Name}(x.z));
    else return {To}4({Name}(x.xy), {Name}(x.zw));
}
#end

func countbits<T : __Integer>(x: T) -> __Like<T, uint> { return __catalog::bitCount(x); }
#for Name Row in firstbithigh findMSB, firstbitlow findLSB
func {Name}<T : __Integer>(x: T) {
    if (sizeof(__Scalar<T>) == 4) return T(__catalog::{Row}(x)); else return __Like<T, uint>(__Like<T,
        int>(__catalog::{Row}(x)));
}
#end
func reversebits<T : __Integer>(x: T) -> T {
    let low = __catalog::bitfieldReverse(__Like<T, uint>(x));
    if (sizeof(__Scalar<T>) <= 4) return low >> 32 - 8 * sizeof(__Scalar<T>);
    else return T(low) << 32 | T(__catalog::bitfieldReverse(__Like<T, uint>(x >> 32)));
}
func bitfieldExtract<T : __Integer>(x: T, first: int, width: int) -> T {
    let all = 8 * sizeof(__Scalar<T>);
    if (all == 32) return __catalog::bitfieldExtract(x, first, width);
    else return __builtin::select(width == 0, T(0), x << all - first - width >> all - width);
}
func bitfieldInsert<T : __Integer>(x: T, field: T, first: int, width: int) -> T {
    if (sizeof(__Scalar<T>) == 4) return __catalog::bitfieldInsert(x, field, first, width);
    let mask = T((width == 0 ? 0ull : ~0ull >> 64 - width) << first);
    return x & ~mask | field << first & mask;
}

func __bytes<T>(x: uint) { return vector<T, 4>(x << uint4(24, 16, 8, 0)) >> 24; }
func __word<T>(x: vector<T, 4>) -> uint { return __builtin::sum((uint4(x) & 255) << uint4(0, 8, 16, 24)); }
#for Sign T in s int, u uint
func unpack_{Sign}8{Sign}32(x: uint) { return __bytes<{T}>(x); }
func unpack_{Sign}8{Sign}16(x: uint) -> {T}16_t4 { return __bytes<{T}>(x); }
func pack_{Sign}8<T : __Integer>(x: vector<T, 4>) { return __word(x); }
#end
func pack_clamp_s8<T : __Integer>(x: vector<T, 4>) { return __word(__catalog::clamp(int4(x), -128, 127)); }
func pack_clamp_u8<T : __Integer>(x: vector<T, 4>) { return __word(__catalog::clamp(int4(x), 0, 255)); }
#for Sign T in i int, u uint
func dot4add_{Sign}8packed(a: uint, b: uint, sum: {T}) -> {T} {
    return sum + __builtin::sum(__bytes<{T}>(a) * __bytes<{T}>(b));
}
#end
func dot2add(a: half2, b: half2, sum: float) -> float { return sum + __catalog::dot(float2(a), float2(b)); }
func D3DCOLORtoUBYTE4(color: float4) -> int4 { return color.zyxw * 255.001953; }
func AddUint64(a: uint2, b: uint2) { let sum = a + b; return uint2(sum.x, sum.y + uint(sum.x < a.x)); }
func AddUint64(a: uint4, b: uint4) { return uint4(AddUint64(a.xy, b.xy), AddUint64(a.zw, b.zw)); }

func __masked_difference(reference: int4, source: int4) -> uint {
    return __builtin::sum(__catalog::abs(reference - source) * int4(reference != 0));
}
func msad4(reference: uint, source: uint2, sums: uint4) -> uint4 {
    let r = int4(__bytes<uint>(reference));
    let a = int4(__bytes<uint>(source.x));
    let b = int4(__bytes<uint>(source.y));
    return sums + uint4(__masked_difference(r, a), __masked_difference(r, int4(a.yzw, b.x)),
        __masked_difference(r, int4(a.zw, b.xy)), __masked_difference(r, int4(a.w, b.xyz)));
}

#for Form N in Unorm2x16 2, Snorm2x16 2, Half2x16 2, Unorm4x8 4, Snorm4x8 4
func pack{Form}<T : __Float>(x: vector<T, {N}>) -> uint { return __catalog::pack{Form}(float{N}(x)); }
func unpack{Form}ToFloat(x: uint) { return __catalog::unpack{Form}(x); }
func unpack{Form}ToHalf(x: uint) -> float16_t{N} { return __catalog::unpack{Form}(x); }
#end
