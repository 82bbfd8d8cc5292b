// FLAGS: --target-env=vulkan1.2
#include "../hlsl/rays.hlsl"
// HAS: EntryPoint(MissKHR, _, main)
// HAS: variable ShaderRecordBufferKHR:record
