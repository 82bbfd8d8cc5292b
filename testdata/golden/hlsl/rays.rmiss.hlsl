// FLAGS: --target-env=vulkan1.2
#include "rays.hlsl"
// HAS: EntryPoint(MissKHR, _, miss)
// HAS: variable ShaderRecordBufferKHR:record...tint [Offset 0
// HAS: BuiltIn WorldRayDirectionKHR
