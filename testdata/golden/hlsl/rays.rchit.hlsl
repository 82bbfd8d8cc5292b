// FLAGS: --target-env=vulkan1.2
#include "rays.hlsl"
// HAS: EntryPoint(ClosestHitKHR, _, shade)
// HAS: variable IncomingRayPayloadKHR:...color
// HAS: variable HitAttributeKHR:...f32x2
// HAS: ExecuteCallableKHR(9, CallableDataKHR:
// HAS: [BuiltIn ObjectToWorldKHR] (f32x3x4)
// HAS: BuiltIn InstanceCustomIndexKHR
// HAS: BuiltIn InstanceId
// HAS: BuiltIn RayTmaxKHR
