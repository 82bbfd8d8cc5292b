// FLAGS: --target-env=vulkan1.2
#include "rays.hlsl"
// HAS: EntryPoint(IntersectionKHR, _, intersect)
// HAS: ReportIntersectionKHR(2.5, 7)
// HAS: variable HitAttributeKHR:...normal
// HAS: BuiltIn ObjectRayOriginKHR
