// One library, from which each test takes the entry point of its stage.
RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<float4> image : register(u1);

struct Payload { float3 color; };
struct Sphere { float3 normal; };
struct Record { float3 tint; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("raygeneration")]
void generate() {
    RayDesc ray = { float3(1, 2, 3), 0.5, float3(4, 5, 6), 100 };
    Payload payload = { 0, 0, 0 };
    TraceRay(scene, RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 0xff, 2, 3, 4, ray, payload);
    image[DispatchRaysIndex().xy] = float4(payload.color, DispatchRaysDimensions().x);
}

[shader("intersection")]
void intersect() {
    Sphere sphere = { ObjectRayOrigin() + ObjectRayDirection() };
    ReportHit(2.5, 7, sphere);
}

[shader("anyhit")]
void filter(inout Payload payload, Sphere sphere) {
    if (sphere.normal.z > 0) IgnoreHit();
    if (HitKind() == 7) AcceptHitAndEndSearch();
}

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.color = mul(ObjectToWorld3x4(), float4(hit.barycentrics, InstanceID(), InstanceIndex())) * RayTCurrent();
    CallShader(9, payload);
}

[shader("miss")]
void miss(inout Payload payload) { payload.color = WorldRayDirection() * record.tint; }

[shader("callable")]
void darken(inout Payload payload) { payload.color /= 2; }
