// FLAGS: --target-env=vulkan1.2
#include "pipeline.slang"
// HAS: EntryPoint(TessellationEvaluation, _, main)
// HAS: ExecutionMode(Quads)
// HAS: [BuiltIn TessCoord] (f32x3)
// HAS: Input:...material [Location 1] (Array<u32,
// HAS: Input: [BuiltIn TessLevelInner, Patch]
