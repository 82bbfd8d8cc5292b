// Waves, which Vulkan calls subgroups, and quads.

func WaveGetLaneCount() -> uint { return __catalog::gl_SubgroupSize; }
func WaveGetLaneIndex() -> uint { return __catalog::gl_SubgroupInvocationID; }
func WaveGetWaveIndex() -> uint { return __catalog::gl_SubgroupID; }
func WaveGetNumWaves() -> uint { return __catalog::gl_NumSubgroups; }
func WaveIsFirstLane() { return __catalog::subgroupElect(); }
func WaveActiveAnyTrue(x: bool) { return __catalog::subgroupAny(x); }
func WaveActiveAllTrue(x: bool) { return __catalog::subgroupAll(x); }
func WaveActiveBallot(x: bool) { return __catalog::subgroupBallot(x); }
func WaveGetActiveMulti() { return __catalog::subgroupBallot(true); }
func WaveGetConvergedMulti() { return __catalog::subgroupBallot(true); }
func WaveActiveCountBits(x: bool) { return __catalog::subgroupBallotBitCount(__catalog::subgroupBallot(x)); }
func WavePrefixCountBits(x: bool) { return __catalog::subgroupBallotExclusiveBitCount(__catalog::subgroupBallot(x)); }
#for Order in Eq, Ge, Gt, Le, Lt
func WaveGetLane{Order}Mask() -> uint4 { return __catalog::gl_Subgroup{Order}Mask; }
#end

// HLSL answers for each component, and Slang for the whole.
func WaveActiveAllEqual<T : __Any>(x: T) {
    if (sizeof(T) == sizeof(__Scalar<T>)) return __catalog::subgroupAllEqual(x);
    else if (!__builtin::is_hlsl() && T is ITexelElement) return __catalog::subgroupAllEqual(x);
    else if (!__builtin::is_hlsl()) return __catalog::subgroupAll(__builtin::every(x == T(__catalog::subgroupBroadcastFirst(x))));
    else return __Like<T, bool>(__catalog::subgroupAnd(x == T(__catalog::subgroupBroadcastFirst(x))));
}

func WaveReadLaneFirst<T : __Any>(x: T) -> T { return __catalog::subgroupBroadcastFirst(x); }
#for Name Row in WaveReadLaneAt Shuffle, WaveShuffle Shuffle, WaveBroadcastLaneAt Shuffle, WaveRotate Rotate
func {Name}<T : __Any>(x: T, lane: uint) -> T { return __catalog::subgroup{Row}(x, lane); }
#end
func WaveClusteredRotate<T : __Any>(x: T, lanes: uint, size: uint) -> T {
    return __catalog::subgroupClusteredRotate(x, lanes, size);
}

#for Name Row Class in Sum Add Number, Product Mul Number, Min Min Number, Max Max Number, BitAnd And Logical,
    BitOr Or Logical,
    BitXor Xor Logical
func WaveActive{Name}<T : __{Class}>(x: T) -> T { return __catalog::subgroup{Row}(x); }
func WavePrefix{Name}<T : __{Class}>(x: T) -> T { return __catalog::subgroupExclusive{Row}(x); }
#for Form Scan in "" "", Prefix Exclusive, PrefixExclusive Exclusive, PrefixInclusive Inclusive
func WaveMulti{Form}{Name}<T : __{Class}>(x: T, lanes: uint4) -> T {
    return __catalog::subgroupPartitioned{Scan}{Row}NV(x, lanes);
}
#end
#end
func WaveMultiPrefixCountBits(x: bool, lanes: uint4) {
    return __catalog::subgroupBallotExclusiveBitCount(__catalog::subgroupBallot(x) & lanes);
}

// Each round serves the lanes that have the first lane's value. No extension is needed for that.
func WaveMatch<T : __Any>(x: T) -> uint4 {
    var lanes = uint4(0);
    while (__builtin::every(lanes == 0)) {
        let first = __catalog::subgroupElect();
        let same = __builtin::every(x == T(__catalog::subgroupBroadcastFirst(x))) | first;
        lanes = __catalog::subgroupBallot(same) * uint(same);
    }
    return lanes;
}

func QuadReadLaneAt<T : __Any>(x: T, lane: uint) -> T {
    return __catalog::subgroupShuffle(x, __catalog::gl_SubgroupInvocationID & ~3u | lane & 3);
}
#for Name Row in X Horizontal, Y Vertical, Diagonal Diagonal
func QuadReadAcross{Name}<T : __Any>(x: T) -> T { return __catalog::subgroupQuadSwap{Row}(x); }
#end
#for Name Operator in Any |, All &
func Quad{Name}(x: bool) -> bool {
    let pair = x {Operator} __catalog::subgroupQuadSwapHorizontal(x);
    return pair {Operator} __catalog::subgroupQuadSwapVertical(pair);
}
#end
