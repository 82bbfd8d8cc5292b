// FLAGS: --target-env=vulkan1.2
#include "../hlsl/rays.hlsl"
// HAS: EntryPoint(ClosestHitKHR, _, main)
// HAS: ExecuteCallableKHR(9, CallableDataKHR:
