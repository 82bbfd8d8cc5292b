// FLAGS: --target-env=vulkan1.2
#include "../hlsl/rays.hlsl"
// HAS: EntryPoint(CallableKHR, _, main)
// HAS: variable IncomingCallableDataKHR:...color
