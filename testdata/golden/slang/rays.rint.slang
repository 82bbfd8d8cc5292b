// FLAGS: --target-env=vulkan1.2
#include "../hlsl/rays.hlsl"
// HAS: EntryPoint(IntersectionKHR, _, main)
// HAS: ReportIntersectionKHR(2.5, 7)
