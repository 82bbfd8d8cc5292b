// Ray tracing, in its own stages and as queries.

#for Name Value in NONE 0, FORCE_OPAQUE 1, FORCE_NON_OPAQUE 2, ACCEPT_FIRST_HIT_AND_END_SEARCH 4,
    SKIP_CLOSEST_HIT_SHADER 8,
    CULL_BACK_FACING_TRIANGLES 16, CULL_FRONT_FACING_TRIANGLES 32, CULL_OPAQUE 64, CULL_NON_OPAQUE 128,
        SKIP_TRIANGLES 256,
    SKIP_PROCEDURAL_PRIMITIVES 512
static let RAY_FLAG_{Name}: uint = {Value};
#end
#for Name Value in HIT_KIND_TRIANGLE_FRONT_FACE 254, HIT_KIND_TRIANGLE_BACK_FACE 255, COMMITTED_NOTHING 0,
    COMMITTED_TRIANGLE_HIT 1, COMMITTED_PROCEDURAL_PRIMITIVE_HIT 2, CANDIDATE_NON_OPAQUE_TRIANGLE 0,
    CANDIDATE_PROCEDURAL_PRIMITIVE 1, RAYQUERY_FLAG_NONE 0
static let {Name}: uint = {Value};
#end
#for Name in RAY_FLAG, COMMITTED_STATUS, CANDIDATE_TYPE
typealias {Name} = uint;
#end

[__descriptor(accelerationStructureEXT)]
struct RaytracingAccelerationStructure {}
struct RayDesc { float3 Origin; float TMin; float3 Direction; float TMax; }
struct BuiltInTriangleIntersectionAttributes { float2 barycentrics; }

#for Name Variable T in DispatchRaysIndex LaunchIDEXT uint3, DispatchRaysDimensions LaunchSizeEXT uint3,
    WorldRayOrigin WorldRayOriginEXT float3, WorldRayDirection WorldRayDirectionEXT float3, RayTMin RayTminEXT float,
    RayTCurrent RayTmaxEXT float, RayFlags IncomingRayFlagsEXT uint, InstanceIndex InstanceID uint,
    InstanceID InstanceCustomIndexEXT uint, PrimitiveIndex PrimitiveID uint, GeometryIndex GeometryIndexEXT uint,
    ObjectRayOrigin ObjectRayOriginEXT float3, ObjectRayDirection ObjectRayDirectionEXT float3, HitKind HitKindEXT uint,
    ObjectToWorld4x3 ObjectToWorldEXT float4x3, WorldToObject4x3 WorldToObjectEXT float4x3
func {Name}() -> {T} { return __catalog::gl_{Variable}; }
#end
#for Name in ObjectToWorld, WorldToObject
func {Name}3x4() { return __builtin::transpose({Name}4x3()); }
func {Name}() { return {Name}3x4(); }
#end
func HitTriangleVertexPosition(i: uint) -> float3 { return __catalog::gl_HitTriangleVertexPositionsEXT[i]; }

func TraceRay<T>(scene: RaytracingAccelerationStructure, flags: uint, mask: uint, record: uint, stride: uint,
    miss: uint,
    ray: RayDesc, inout data: T) {
    let outgoing = __builtin::ray_payload(data);
    outgoing = data;
    __catalog::traceRayEXT(scene, flags, mask, record, stride, miss, ray.Origin, ray.TMin, ray.Direction, ray.TMax,
        __builtin::location(outgoing));
    data = outgoing;
}
func CallShader<T>(record: uint, inout data: T) {
    let outgoing = __builtin::callable_data(data);
    outgoing = data;
    __catalog::executeCallableEXT(record, __builtin::location(outgoing));
    data = outgoing;
}
func ReportHit<T>(t: float, kind: uint, data: T) -> bool {
    __builtin::attributes(data) = data;
    return __catalog::reportIntersectionEXT(t, kind);
}
func IgnoreHit() { __builtin::jump(ignoreIntersectionEXT); }
func AcceptHitAndEndSearch() { __builtin::jump(terminateRayEXT); }

[__descriptor(rayQueryEXT)]
struct RayQuery<let F : uint = 0, let G : uint = 0> {}
extension<let F : uint, let G : uint> RayQuery<F, G> {
    func TraceRayInline(scene: RaytracingAccelerationStructure, flags: uint, mask: uint, ray: RayDesc) {
        __catalog::rayQueryInitializeEXT(this, scene, F | flags, mask, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
    }
    func CommitProceduralPrimitiveHit(t: float) { __catalog::rayQueryGenerateIntersectionEXT(this, t); }
    func CandidateProceduralPrimitiveNonOpaque() {
        return !__catalog::rayQueryGetIntersectionCandidateAABBOpaqueEXT(this);
    }
#for Name Row in Proceed Proceed, Abort Terminate, CommitNonOpaqueTriangleHit ConfirmIntersection, RayFlags GetRayFlags,
    RayTMin GetRayTMin, WorldRayOrigin GetWorldRayOrigin, WorldRayDirection GetWorldRayDirection
    func {Name}() { return __catalog::rayQuery{Row}EXT(this); }
#end
#for Name Row Which in CandidateType Type false, CommittedStatus Type true, CandidateTriangleRayT T false,
    CommittedRayT T true
    func {Name}() { return __catalog::rayQueryGetIntersection{Row}EXT(this, {Which}); }
#end
#for Side Which in Candidate false, Committed true
#for Name Row T in InstanceIndex InstanceId uint, InstanceID InstanceCustomIndex uint, GeometryIndex GeometryIndex uint,
    InstanceContributionToHitGroupIndex InstanceShaderBindingTableRecordOffset uint, PrimitiveIndex PrimitiveIndex uint,
    ObjectRayOrigin ObjectRayOrigin float3, ObjectRayDirection ObjectRayDirection float3,
        TriangleFrontFace FrontFace bool,
    TriangleBarycentrics Barycentrics float2, ObjectToWorld4x3 ObjectToWorld float4x3,
        WorldToObject4x3 WorldToObject float4x3
    func {Side}{Name}() -> {T} { return __catalog::rayQueryGetIntersection{Row}EXT(this, {Which}); }
#end
#for Name in ObjectToWorld, WorldToObject
    func {Side}{Name}3x4() { return __builtin::transpose(this.{Side}{Name}4x3()); }
#end
    func {Side}GetIntersectionTriangleVertexPositions() {
        var positions: float3[3];
        __catalog::rayQueryGetIntersectionTriangleVertexPositionsEXT(this, {Which}, positions);
        return positions;
    }
#end
}

func RayCurrentTime() -> float { return __catalog::gl_CurrentRayTimeNV; }
func TraceMotionRay<T>(scene: RaytracingAccelerationStructure, flags: uint, mask: uint, record: uint, stride: uint,
    miss: uint,
    ray: RayDesc, time: float, inout data: T) {
    let outgoing = __builtin::ray_payload(data);
    outgoing = data;
    __catalog::traceRayMotionNV(scene, flags, mask, record, stride, miss, ray.Origin, ray.TMin, ray.Direction,
        ray.TMax, time,
        __builtin::location(outgoing));
    data = outgoing;
}
