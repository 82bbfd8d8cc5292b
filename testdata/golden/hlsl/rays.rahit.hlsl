// FLAGS: --target-env=vulkan1.2
#include "rays.hlsl"
// HAS: EntryPoint(AnyHitKHR, _, filter)
// HAS: IgnoreIntersectionKHR()
// HAS: TerminateRayKHR()
// HAS: BuiltIn HitKindKHR
