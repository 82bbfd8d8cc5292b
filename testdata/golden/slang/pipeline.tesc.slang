// FLAGS: --target-env=vulkan1.2
#include "pipeline.slang"
// HAS: EntryPoint(TessellationControl, _, main)
// HAS: ExecutionMode(OutputVertices, 4)
// HAS: ExecutionMode(Quads)
// HAS: ExecutionMode(SpacingEqual)
// HAS: ExecutionMode(VertexOrderCcw)
// HAS: Output:...material [Location 1] (Array<u32, 4>)
// HAS: Output: [BuiltIn TessLevelInner, Patch]
