// FLAGS: --target-env=vulkan1.2
#include "pipeline.slang"
// HAS: EntryPoint(Fragment, _, main)
// HAS: Input:...uv [Location 0]
// HAS: Input:...material [Flat, Location 1]
// HAS: BuiltIn FragCoord
// HAS: ExecutionMode(DepthReplacing)
// HAS: Fwidth(
