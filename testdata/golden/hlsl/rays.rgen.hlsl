// FLAGS: --target-env=vulkan1.2
#include "rays.hlsl"
// HAS: EntryPoint(RayGenerationKHR, _, generate)
// HAS: TraceRayKHR(UniformConstant:scene, 17, 255, 2, 3, 4, ..., RayPayloadKHR:
// HAS: BuiltIn LaunchIdKHR
// HAS: BuiltIn LaunchSizeKHR
