// FLAGS: --target-env=vulkan1.2
#include "../hlsl/rays.hlsl"
// HAS: EntryPoint(AnyHitKHR, _, main)
// HAS: IgnoreIntersectionKHR()
// HAS: TerminateRayKHR()
