// What belongs to the stages of rasterization and to meshes.

func WorkgroupSize() -> int3 { return __builtin::workgroup(); }
func IsHelperLane() { return __catalog::helperInvocationEXT(); }
func clip<T : __Number>(x: T) { if (__builtin::some(x < T(0))) discard; }
func getRealtimeClockLow() { return __catalog::clockRealtime2x32EXT().x; }
func getRealtimeClock() { return __catalog::clockRealtime2x32EXT(); }

#for Name Row in ddx dFdx, ddy dFdy, fwidth fwidth
#for Suffix Grain in "" "", _coarse Coarse, _fine Fine
func {Name}{Suffix}<T : __Float>(x: T) -> T {
    __builtin::derivatives(); return __catalog::{Row}{Grain}(__Like<T, float>(x));
}
#end
#end

#for Name Role in InputPatch input_patch, OutputPatch output_patch, OutputVertices vertices, OutputIndices indices,
    OutputPrimitives primitives
[__role({Role})]
typealias {Name}<T, let N : int> = T[N];
#end

#for Name in Point, Line, Triangle
[__stream({Name})]
struct {Name}Stream<T> {
    func Append(vertex: T) { __builtin::emit(vertex); }
    func RestartStrip() { __catalog::EndPrimitive(); }
}
#end

func SetMeshOutputCounts(vertex_count: uint, primitive_count: uint) {
    __builtin::mesh_counts(vertex_count, primitive_count);
}
func DispatchMesh<T>(x: uint, y: uint, z: uint, [__place] data: T) {
    __builtin::task_payload(data);
    __catalog::controlBarrier(2, 2, 0x100, 8);
    __catalog::EmitMeshTasksEXT(x, y, z);
}

func WorkgroupCount() -> uint3 { return __catalog::gl_NumWorkGroups; }
func EvaluateAttributeCentroid<T>(x: T) -> T { return __builtin::at_centroid(x); }
func EvaluateAttributeAtCentroid<T>(x: T) -> T { return __builtin::at_centroid(x); }
func EvaluateAttributeAtSample<T>(x: T, i: int) -> T { return __builtin::at_sample(x, i); }
func EvaluateAttributeSnapped<T>(x: T, offset: int2) -> T {
    return __builtin::at_offset(x, float2(offset << 28 >> 28) / 16);
}
func GetAttributeAtVertex<T>(x: T, vertex: uint) -> T { return __builtin::at_vertex(x, vertex); }
