// FLAGS: --target-env=vulkan1.2
#include "../hlsl/rays.hlsl"
// HAS: EntryPoint(RayGenerationKHR, _, main)
// HAS: TraceRayKHR(UniformConstant:scene, 17, 255, 2, 3, 4, ..., RayPayloadKHR:
