// Textures, samplers and images. Their methods extend a few interfaces, in which T is the texel, D the number of
// dimensions, C that of the coordinates with the layer, and S that of the sizes.

#for Name in SamplerState, SamplerComparisonState, sampler
[__descriptor(sampler)]
struct {Name} {}
#end

#for Name in Flat, Cube, FlatCombined, CubeCombined
interface __{Name}<T, let D : int, let C : int> {}
#end
interface __Levels<let S : int> {}
interface __Texels<T, let D : int, let C : int> {}
interface __Samples<T, let C : int> {}
interface __Storage<T, let C : int> {}

#for Owner Word Combined in Texture texture "", Sampler sampler Combined
#for Name D C in 1D 1 1, 1DArray 1 2, 2D 2 2, 2DArray 2 3, 3D 3 3
[__descriptor({Word}{Name})]
struct {Owner}{Name}<T = float4> : __Flat{Combined}<T, {D}, {C}>, __Texels<T, {D}, {C}>, __Levels<{C}> {
    __subscript(p: vector<uint, {C}>) -> T { get { return __builtin::fetch(this, coord = p, lod = 0); } }
}
#end
#for Name C S in Cube 3 2, CubeArray 4 3
[__descriptor({Word}{Name})]
struct {Owner}{Name}<T = float4> : __Cube{Combined}<T, 3, {C}>, __Levels<{S}> {}
#end
#for Name C in 2DMS 2, 2DMSArray 3
[__descriptor({Word}{Name})]
struct {Owner}{Name}<T = float4, let N : int = 0> : __Samples<T, {C}> {
    __subscript(p: vector<uint, {C}>) -> T { get { return __builtin::fetch(this, coord = p, index = 0); } }
}
#end
#end

#for Name Word C in Texture1D 1D 1, Texture1DArray 1DArray 2, Texture2D 2D 2, Texture2DArray 2DArray 3, Texture3D 3D 3,
    Buffer Buffer 1
#for Access in RW, W
[__descriptor(image{Word})]
struct {Access}{Name}<T = float4> : __Storage<T, {C}> {
    __subscript(p: vector<uint, {C}>) -> T {
        get { return __builtin::read(this, coord = p); }
        [nonmutating] set(x: T) { __builtin::write(this, coord = p, data = x); }
    }
}
#end
#end

[__descriptor(textureBuffer)]
struct Buffer<T = float4> {
    __subscript(i: uint) -> T { get { return __builtin::fetch(this, coord = i); } }
    func Load(i: int) -> T { return __builtin::fetch(this, coord = i); }
    func Load(i: int, out status: uint) -> T { return __builtin::fetch(this, coord = i, status = status); }
    func GetDimensions(out width: uint) { width = __catalog::textureSize(this); }
}
[__descriptor(subpassInput)]
struct SubpassInput<T = float4> {
    func SubpassLoad() -> T { return __builtin::read(this); }
}
[__descriptor(subpassInputMS)]
struct SubpassInputMS<T = float4> {
    func SubpassLoad(i: int) -> T { return __builtin::read(this, index = i); }
}

func CheckAccessFullyMapped(status: uint) { return __catalog::sparseTexelsResidentARB(status); }

#for Combined Sampler Comparer With in "" "s: SamplerState," "s: SamplerComparisonState," "s,", Combined "" "" ""
#for Shape Offset Moved in Flat "offset: vector<int, D> = 0," "offset = offset,", Cube "" ""
extension<T, let D : int, let C : int> __{Shape}{Combined}<T, D, C> {
#for Status Sparse in "" "", "out status: uint" "status = status"
#for Name Extra Roles in "" "" "", Bias "bias: float," "bias = bias,",
    Grad "dx: vector<float, D>, dy: vector<float, D>," "dx = dx, dy = dy,"
    func Sample{Name}({Sampler} p: vector<float, C>, {Extra} {Offset} least: float = 0, {Status}) -> T {
        return __builtin::filter(this, {With} coord = p, {Roles} {Moved} least = least, {Sparse});
    }
    func SampleCmp{Name}({Comparer} p: vector<float, C>, depth: float, {Extra} {Offset} least: float = 0,
        {Status}) -> float {
        return __builtin::filter(this, {With} coord = p, compare = depth, {Roles} {Moved} least = least, {Sparse});
    }
#end
    func SampleLevel({Sampler} p: vector<float, C>, lod: float, {Offset} {Status}) -> T {
        return __builtin::filter(this, {With} coord = p, lod = lod, {Moved} {Sparse});
    }
#for Name Level Lod in "" "lod: float," lod, Zero "" 0.0
    func SampleCmpLevel{Name}({Comparer} p: vector<float, C>, depth: float, {Level} {Offset} {Status}) -> float {
        return __builtin::filter(this, {With} coord = p, compare = depth, lod = {Lod}, {Moved} {Sparse});
    }
#end
#for Name Channel in "" 0, Red 0, Green 1, Blue 2, Alpha 3
    func Gather{Name}({Sampler} p: vector<float, C>, {Offset} {Status}) -> vector<__Scalar<T>, 4> {
        return __builtin::gather(this, {With} coord = p, channel = {Channel}, {Moved} {Sparse});
    }
#end
#for Name in "", Red
    func GatherCmp{Name}({Comparer} p: vector<float, C>, depth: float, {Offset} {Status}) -> vector<__Scalar<T>, 4> {
        return __builtin::gather(this, {With} coord = p, compare = depth, {Moved} {Sparse});
    }
#end
#end
#for Name Part in "" x, Unclamped y
    func CalculateLevelOfDetail{Name}({Sampler} p: vector<float, D>) -> float {
        return __builtin::levels(this, {With} p).{Part};
    }
#end
}
#end
// With an offset for each texel, each comes from the corner of its own gather that the offset points to.
extension<T, let C : int> __Flat{Combined}<T, 2, C> {
#for Name Own Extra Passed in "" "{Sampler}" "" "", Red "{Sampler}" "" "", Green "{Sampler}" "" "",
    Blue "{Sampler}" "" "",
    Alpha "{Sampler}" "" "", Cmp "{Comparer}" "depth: float," "depth,", CmpRed "{Comparer}" "depth: float," "depth,"
#for Status Sparse in "" "", "out status: uint" status
    func Gather{Name}({Own} p: vector<float, C>, {Extra} a: int2, b: int2, c: int2, d: int2, {Status}) {
        return vector<__Scalar<T>, 4>(this.Gather{Name}({With} p, {Passed} a).w, this.Gather{Name}({With} p,
            {Passed} b).w,
            this.Gather{Name}({With} p, {Passed} c).w, this.Gather{Name}({With} p, {Passed} d, {Sparse}).w);
    }
#end
#end
}
#end

#for Status Sparse in "" "", "out status: uint" "status = status"
extension<T, let D : int, let C : int> __Texels<T, D, C> {
    func Load(p: vector<int, C + 1>, offset: vector<int, D> = 0, {Status}) -> T {
        return __builtin::fetch(this, coord = vector<int, C>(p) + __widened<C>(offset), lod = p[C], {Sparse});
    }
}
extension<T, let C : int> __Samples<T, C> {
    func Load(p: vector<int, C>, i: int, offset: int2 = 0, {Status}) -> T {
        return __builtin::fetch(this, coord = p + __widened<C>(offset), index = i, {Sparse});
    }
}
extension<T, let C : int> __Storage<T, C> {
    func Load(p: vector<int, C>, {Status}) -> T { return __builtin::read(this, coord = p, {Sparse}); }
}
#end
func __widened<let C : int, let D : int>(offset: vector<int, D>) {
    if (C == D) return offset; else return vector<int, C>(offset, 0);
}
extension<T, let C : int> __Storage<T, C> {
    func Store(p: vector<int, C>, x: T) { __builtin::write(this, coord = p, data = x); }
}

// `texture.mips[level][p]` and `texture.sample[index][p]`.
#for Name Owner Shape Role in mips "T, let D : int, let C : int" "__Texels<T, D, C>" lod,
    sample "T, let C : int" "__Samples<T, C>" index
struct __{Name}_of<X, T, let C : int> {
    X __texture;
    int __which;
    __subscript(p: vector<uint, C>) -> T { get { return __builtin::fetch(__texture, coord = p, {Role} = __which); } }
}
struct __all_{Name}<X, T, let C : int> {
    X __texture;
    __subscript(i: int) -> __{Name}_of<X, T, C> { get { return { __texture, i }; } }
}
extension<{Owner}> {Shape} {
    property {Name}: __all_{Name}<This, T, C> { get { return { this }; } }
}
#end

#for N Sizes Set in 1 "out w: uint" "w = size;", 2 "out w: uint, out h: uint" "w = size.x; h = size.y;",
    3 "out w: uint, out h: uint, out d: uint" "w = size.x; h = size.y; d = size.z;"
extension __Levels<{N}> {
    func GetDimensions({Sizes}) { let size = __catalog::textureSize(this, 0); {Set} }
    func GetDimensions(lod: uint, {Sizes}, out count: uint) {
        let size = __catalog::textureSize(this, int(lod)); {Set}
        count = __catalog::textureQueryLevels(this);
    }
}
extension<T> __Samples<T, {N}> {
    func GetDimensions({Sizes}, out count: uint) {
        let size = __catalog::textureSize(this); {Set} count = __catalog::textureSamples(this);
    }
}
extension<T> __Storage<T, {N}> {
    func GetDimensions({Sizes}) { let size = __catalog::imageSize(this); {Set} }
}
#end

// Vulkan's standard positions, in sixteenths of a pixel from its corner: those for 1, 2, 4, 8 and 16 samples in turn.
static let __sample_positions: uint[31] = {
    0x88, 0xCC, 0x44, 0x62, 0xE6, 0x2A, 0xAE, 0x95, 0x7B, 0xD9, 0x53, 0x3D, 0x17, 0xBF, 0xF1,
    0x99, 0x75, 0x5A, 0xC7, 0x36, 0xAD, 0xDB, 0xB3, 0x6E, 0x81, 0x42, 0x2C, 0x08, 0xF4, 0xEF, 0x10
};
extension<T, let C : int> __Samples<T, C> {
    func GetSamplePosition(i: uint) -> float2 {
        let all = uint(__catalog::textureSamples(this));
        let both = all <= 16 && i < all ? __sample_positions[all - 1 + i] : 0x88u;
        return float2(both >> 4, both & 15) / 16 - 0.5;
    }
}

namespace vk {
#for Name in 1D, 1DArray, 2D, 2DArray, 3D, Cube, CubeArray, 2DMS, 2DMSArray
    typealias SampledTexture{Name}<T = float4> = Sampler{Name}<T>;
#end
    typealias SampledTextureCUBE<T = float4> = SamplerCube<T>;
    typealias SampledTextureCUBEArray<T = float4> = SamplerCubeArray<T>;
}

#for Name in 1D, 1DArray, 2D, 2DArray, Cube, CubeArray
typealias DepthTexture{Name} = Texture{Name}<float>;
typealias Sampler{Name}Shadow = Sampler{Name}<float>;
#end

#for Name C in 2DMS 2, 2DMSArray 3
[__descriptor(image{Name})]
struct RWTexture{Name}<T = float4, let N : int = 0> {
    __subscript(p: vector<uint, {C}>, i: int = 0) -> T {
        get { return __builtin::read(this, coord = p, index = i); }
        [nonmutating] set(x: T) { __builtin::write(this, coord = p, data = x, index = i); }
    }
    func Load(p: vector<int, {C}>, i: int) -> T { return __builtin::read(this, coord = p, index = i); }
}
#end
extension<T, let N : int> RWTexture2DMS<T, N> {
    func GetDimensions(out w: uint, out h: uint, out count: uint) {
        let size = __catalog::imageSize(this); w = size.x; h = size.y; count = __catalog::imageSamples(this);
    }
}
extension<T, let N : int> RWTexture2DMSArray<T, N> {
    func GetDimensions(out w: uint, out h: uint, out d: uint, out count: uint) {
        let size = __catalog::imageSize(this); w = size.x; h = size.y; d = size.z;
        count = __catalog::imageSamples(this);
    }
}
