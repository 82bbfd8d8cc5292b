// FLAGS: --target-env=vulkan1.2
#include "rays.hlsl"
// HAS: EntryPoint(CallableKHR, _, darken)
// HAS: variable IncomingCallableDataKHR:...color
