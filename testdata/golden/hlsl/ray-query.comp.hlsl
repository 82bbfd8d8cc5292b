// FLAGS: --target-env=vulkan1.2
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float> results : register(u1);

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = { float3(1, 2, 3), 0.5, float3(4, 5, 6), 100 };
    // The flags of the type and of the call are joined.
    RayQuery<RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH> query;
    query.TraceRayInline(scene, RAY_FLAG_FORCE_NON_OPAQUE, 15, ray); // HAS: RayQueryInitializeKHR(_, UniformConstant:scene, 6, 15,
    while (query.Proceed()) {                                       // HAS: RayQueryProceedKHR(
        if (query.CandidatePrimitiveIndex() != 3)                   // HAS: RayQueryGetIntersectionPrimitiveIndexKHR(_, 0)
            query.CommitNonOpaqueTriangleHit();                     // HAS: RayQueryConfirmIntersectionKHR(
    }
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT)          // HAS: RayQueryGetIntersectionTypeKHR(_, 1)
        results[0] = query.CommittedRayT();                         // HAS: RayQueryGetIntersectionTKHR(_, 1)
}
