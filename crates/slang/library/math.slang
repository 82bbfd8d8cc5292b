// Arithmetic. Whatever takes a vector takes a matrix too, row by row.

#for Name in sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh, exp, exp2, log, log2, radians,
    degrees
func {Name}<T : __Real>(x: T) -> T { return __catalog::{Name}(x); }
#end
#for Name Row in sqrt sqrt, rsqrt inversesqrt, floor floor, ceil ceil, trunc trunc, frac fract, fract fract,
    round roundEven,
    rint roundEven, normalize normalize
func {Name}<T : __Float>(x: T) -> T { return __catalog::{Row}(x); }
#end

func atan2<T : __Real>(y: T, x: T) -> T { return __catalog::atan(y, x); }
func pow<T : __Real>(x: T, y: T) -> T { return __catalog::pow(x, y); }
func log10<T : __Real>(x: T) -> T { return __catalog::log2(x) * T(0.30102999566398120); }
func exp10<T : __Real>(x: T) -> T { return __catalog::exp2(x * T(3.3219280948873623)); }
func sincos<T : __Real>(x: T, out s: T, out c: T) { s = __catalog::sin(x); c = __catalog::cos(x); }
#for Name in sin, cos, tan
func {Name}pi<T : __Real>(x: T) -> T { return __catalog::{Name}(x * T(3.14159265358979324)); }
#end
func rcp<T : __Float>(x: T) -> T { return T(1) / x; }
func fmod<T : __Float>(x: T, y: T) -> T { return x % y; }
func modf<T : __Float>(x: T, out whole: T) -> T { var w: T; let part = __catalog::modf(x, w); whole = w; return part; }
func ldexp<T : __Real>(x: T, e: T) -> T { return x * __catalog::exp2(e); }
func frexp<T : __Float>(x: T, out e: __Like<T, int>) -> T {
    var n: __Like<T, int>; let m = __catalog::frexp(x, n); e = n; return m;
}

func abs<T : __Number>(x: T) -> T { if (T is __Signed) return __catalog::abs(x); else return x; }
func sign<T : __Number>(x: T) -> __Like<T, int> { if (T is __Signed) return __catalog::sign(x); else return x != T(0); }
func copysign<T : __Float>(x: T, y: T) -> T {
    typealias Bits = __Like<T, uint64_t>;
    let negative = __builtin::bits<Bits>(__Like<T, double>(y)) >> 63 != 0;
    return __builtin::select(negative, -__catalog::abs(x), __catalog::abs(x));
}
#for Name in min, max
func {Name}<T : __Number>(x: T, y: T) -> T { return __catalog::{Name}(x, y); }
func {Name}3<T : __Number>(x: T, y: T, z: T) -> T { return __catalog::{Name}(x, __catalog::{Name}(y, z)); }
func f{Name}<T : __Float>(x: T, y: T) -> T {
    return __builtin::select(x != x, y, __builtin::select(y != y, x, __catalog::{Name}(x, y)));
}
func f{Name}3<T : __Float>(x: T, y: T, z: T) -> T { return f{Name}(x, f{Name}(y, z)); }
#end
func min<T : __Struct>(x: T, y: T) -> T { return x < y ? x : y; }
func max<T : __Struct>(x: T, y: T) -> T { return x > y ? x : y; }
func median3<T : __Number>(x: T, y: T, z: T) -> T { return max(min(x, y), min(max(x, y), z)); }
func clamp<T : __Number>(x: T, low: T, high: T) -> T { return __catalog::clamp(x, low, high); }
func saturate<T : __Float>(x: T) -> T { return __catalog::clamp(x, T(0), T(1)); }
func lerp<T : __Float>(x: T, y: T, t: T) -> T { return __catalog::mix(x, y, t); }
func step<T : __Float>(edge: T, x: T) -> T { return __catalog::step(edge, x); }
func smoothstep<T : __Float>(low: T, high: T, x: T) -> T { return __catalog::smoothstep(low, high, x); }
func fma<T : __Float>(a: T, b: T, c: T) -> T { return __catalog::fma(a, b, c); }
func mad<T : __Number>(a: T, b: T, c: T) -> T {
    if (T is __Float) return __catalog::fma(a, b, c); else return a * b + c;
}

#for Name in isnan, isinf
func {Name}<T : __Float>(x: T) -> __Like<T, bool> { return __catalog::{Name}(x); }
#end
func isfinite<T : __Float>(x: T) -> __Like<T, bool> { return !(__catalog::isnan(x) | __catalog::isinf(x)); }

func all<T : __Any>(x: T) -> bool { return __builtin::every(__Like<T, bool>(x)); }
func any<T : __Any>(x: T) -> bool { return __builtin::some(__Like<T, bool>(x)); }
func and<T : __Any>(x: T, y: T) { return __Like<T, bool>(x) & __Like<T, bool>(y); }
func or<T : __Any>(x: T, y: T) { return __Like<T, bool>(x) | __Like<T, bool>(y); }
func select<C : __Any, T>(condition: C, yes: T, no: T) {
    if (T is __Any) return __builtin::select(condition, yes, no); else return condition ? yes : no;
}

func mul<A : __Any, B : __Any>(a: A, b: B) { return __builtin::product(a, b); }
func transpose<T, let R : int, let C : int>(m: matrix<T, R, C>) { return __builtin::transpose(m); }
func determinant<T : __Float, let N : int>(m: matrix<T, N, N>) -> T {
    if (N == 1) return m; else return __catalog::determinant(m);
}
func dot<T : __Number>(x: T, y: T) -> __Scalar<T> {
    if (T is __Float) return __catalog::dot(x, y); else return __builtin::sum(x * y);
}
func cross<T : __Number>(x: vector<T, 3>, y: vector<T, 3>) {
    if (T is __Float) return __catalog::cross(x, y); else return x.yzx * y.zxy - x.zxy * y.yzx;
}
func length<T : __Float>(x: T) { return __catalog::length(x); }
func distance<T : __Float>(x: T, y: T) { return __catalog::distance(x, y); }
func reflect<T : __Float>(incident: T, normal: T) -> T { return __catalog::reflect(incident, normal); }
func refract<T : __Float>(incident: T, normal: T, eta: __Scalar<T>) -> T {
    return __catalog::refract(incident, normal, eta);
}
func faceforward<T : __Float>(normal: T, incident: T, facing: T) -> T {
    return __catalog::faceforward(normal, incident, facing);
}
func dst<T : __Number>(a: vector<T, 4>, b: vector<T, 4>) { return vector<T, 4>(T(1), a.y * b.y, a.z, b.w); }
func lit(diffuse: float, specular: float, power: float) {
    return float4(1, __catalog::max(diffuse, 0.0), diffuse < 0 || specular < 0 ? 0.0 : __catalog::pow(specular, power),
        1);
}

func nextafter(x: float, toward: float) -> float {
    let bits = __builtin::bits<uint>(x);
    let away = __builtin::bits<float>(x == 0 ? __builtin::bits<uint>(toward) & 0x80000000 | 1 :
        (x < toward) == (x > 0) ? bits + 1 : bits - 1);
    return x != x || toward != toward ? x + toward : x == toward ? toward : away;
}
func isnormal<T : __Float>(x: T) -> __Like<T, bool> {
    let least = sizeof(__Scalar<T>) == 2 ? 6.103515625e-5L : sizeof(__Scalar<T>) == 4 ? 1.1754943508222875e-38L :
        2.2250738585072014e-308L;
    return isfinite(x) & __catalog::abs(x) >= T(least);
}
